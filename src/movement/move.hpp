// One move of a character: a function of its settings, its state, its input and the world.
#pragma once

#include "movement/profile.hpp"
#include "movement/surroundings.hpp"
#include "movement/trail.hpp"

namespace surefoot::detail::movement {

// A character's place in the world.
template <int D>
struct Actor {
  const Bodies<D>& bodies;
  const Profile<D>& profile;
  BodyId self;
};

// Whether no other character is in a region of the world.
template <int D>
bool is_alone_in(const Actor<D>& actor, const Box<D>& region) {
  return actor.bodies.visit_driven(region, actor.profile.def().mask, [&](const Body<D>& other) {
    return other.id == actor.self ||
           !intersects(actor.bodies.outline(other.id.index).bounds, region);
  });
}

// What a move leaves for the world, besides the new state.
template <int D>
struct Traces {
  Trail<D> trail;
  Company<D> company;
};

// `move` comes in as the old state with nothing reported yet. All arguments have been checked.
// `vicinity` may be null.
template <int D>
void step(const Actor<D>& actor, const std::type_identity_t<IsBehind<D>>& is_behind,
          const CharacterInput<D>& input, double dt, Vicinity<D>* vicinity, CharacterMove<D>& move,
          Traces<D>& traces);

// The state of a character that is put at `position`: at rest, and grounded if a floor is there.
template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position);

// Whether a character at `position + shift` is no deeper in anything than `before` at `position`.
template <int D>
bool has_room(const Actor<D>& actor, const Profile<D>& before, Vec<D> position, Vec<D> shift);

}  // namespace surefoot::detail::movement
