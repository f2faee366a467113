// The first stage of a move: the reference frame carries the character, and moving bodies push it.
// All of it is swept against everything, and stationary bodies win any conflict.
#pragma once

#include "movement/context.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {

// Applies to `context.position` the bodies' moves since the character's last move. Calls `pushed`
// for each contact that deflected the character. False if it is crushed.
template <int D>
bool carry_and_push(MoveContext<D>& context, const FrameStep<D>& frame, ContactVisitor<D> pushed);

}  // namespace surefoot::detail::movement
