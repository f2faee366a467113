// Most moves are one stride with nothing in the way: along the face that the character stands on,
// down through the air, or across a map that is seen from above. This makes such a move to the same
// bits as `step`, without setting up its stages.
#pragma once

#include "movement/step.hpp"

namespace surefoot::detail::movement {

// False, with `state` as it was, if the move is not known to be a plain one. Otherwise `searched`
// holds all that the move could have depended on, in the world.
template <int D>
bool stride_plainly(const Actor<D>& actor, Vicinity<D>& vicinity, const CharacterInput<D>& input,
                    double dt, CharacterState<D>& state, Box<D>& searched);

}  // namespace surefoot::detail::movement
