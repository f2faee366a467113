// One move of a character: a function of its settings, its state, its input and the world.
#pragma once

#include "movement/profile.hpp"
#include "movement/surroundings.hpp"
#include "movement/trail.hpp"

namespace surefoot::detail {

// A character's place in the world.
struct Actor {
  const Bodies<3>& bodies;
  const Profile& profile;
  BodyId self;
};

// What a move leaves for the world, besides the new state.
struct Traces {
  Trail trail;
  Company company;
};

// Whether a character stands on `platform` and has yet to follow its last move.
using IsBehind = FunctionRef<bool(const Body<3>& character, BodyId platform)>;

// `move` comes in as the old state with nothing reported yet. All arguments have been checked.
void step(const Actor& actor, const IsBehind& is_behind, const CharacterInput& input, double dt,
          CharacterMove& move, Traces& traces);

// The state of a character that is put at `position`: at rest, and grounded if a floor is there.
CharacterState placed(const Actor& actor, Vec3 position);

// Whether a character at `position` is inside nothing that it would not be inside as `before`.
bool has_room(const Actor& actor, const Profile& before, Vec3 position);

}  // namespace surefoot::detail
