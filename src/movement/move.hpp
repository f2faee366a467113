// One move of a character: a function of its settings, its state, its input and the world.
// All arguments have been checked, `report` comes in empty, and `cache` may be null.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// `dt` is above 0.
template <int D>
void move(const Actor<D>& actor, const CharacterInput<D>& input, double dt, ContactCache<D>* cache,
          CharacterState<D>& state, MoveReport<D>& report);

// An instant move (`dt` is 0), for a character that another carries or pushes horizontally.
template <int D>
void displace(const Actor<D>& actor, Vec<D> displacement, ContactCache<D>* cache,
              CharacterState<D>& state, MoveReport<D>& report);

// The same for a character that `pusher` has been moved into; see push_chain.hpp.
template <int D>
void take_push(const Actor<D>& actor, BodyId pusher, const ConstraintPlane<D>& push,
               ContactCache<D>* cache, CharacterState<D>& state, MoveReport<D>& report);

// The same for a character that backs out of others that could not be pushed.
template <int D>
void back_off(const Actor<D>& actor, Vec<D> displacement, bool crushed, ContactCache<D>* cache,
              CharacterState<D>& state, MoveReport<D>& report);

// The state of a character that is put at `position`: at rest, and grounded if a floor is there.
template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position);

}  // namespace surefoot::detail::movement
