// Most moves are one stride along the face that the character stands on, with nothing in the way.
// This makes such a move to the same bits as `step`, without setting up its stages.
#pragma once

#include "movement/step.hpp"

namespace surefoot::detail::movement {

// False, with `state` as it was, if the move is not known to be a plain one. Otherwise `searched`
// holds all that the move could have depended on, in the world.
bool stride_plainly(const Actor<3>& actor, Vicinity<3>& vicinity, const CharacterInput<3>& input,
                    double dt, CharacterState<3>& state, Box3& searched);

inline bool stride_plainly(const Actor<2>&, Vicinity<2>&, const CharacterInput<2>&, double,
                           CharacterState<2>&, Box2&) {
  return false;
}

}  // namespace surefoot::detail::movement
