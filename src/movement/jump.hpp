// Decides what a character jumps off: the ground, a ladder, a wall or the air.
#pragma once

#include "movement/frame_change.hpp"

namespace surefoot::detail::movement {

// Starts the buffered jump, if there is anything to jump off.
template <int D>
void try_jump(MoveContext<D>& context, MoveFrame<D>& frame, Velocity<D>& velocity);

}  // namespace surefoot::detail::movement
