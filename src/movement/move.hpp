// One move of a character: a function of its settings, its state, its input and the world.
// All arguments have been checked, `report` comes in empty, and `cache` may be null.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// `dt` is above 0.
template <int D>
void move(const Actor<D>& actor, const CharacterInput<D>& input, double dt, ContactCache<D>* cache,
          CharacterState<D>& state, MoveReport<D>& report);

// A move that takes no time, for one that another character carries or pushes by the level `way`.
template <int D>
void displace(const Actor<D>& actor, Vec<D> way, ContactCache<D>* cache, CharacterState<D>& state,
              MoveReport<D>& report);

// The same for one that `pusher` has been moved into; see giving_way.hpp.
template <int D>
void give_way(const Actor<D>& actor, BodyId pusher, const ConstraintPlane<D>& push,
              ContactCache<D>* cache, CharacterState<D>& state, MoveReport<D>& report);

// The same for one that goes back by `way` out of characters that could not give way.
template <int D>
void back_off(const Actor<D>& actor, Vec<D> way, bool crushed, ContactCache<D>* cache,
              CharacterState<D>& state, MoveReport<D>& report);

// The state of a character that is put at `position`: at rest, and grounded if a floor is there.
template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position);

}  // namespace surefoot::detail::movement
