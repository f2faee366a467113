// The first stage of a move: the reference frame carries the character, and moving bodies push it.
// All of it is swept against everything, and what stands still has the last word.
#pragma once

#include "movement/context.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {

// Takes `context.position` where the bodies' moves since the character's last one lead it. It calls
// `pushed` for each contact that turned it. False if there was no way out: it is crushed.
template <int D>
bool carry_and_push(MoveContext<D>& context, const FrameStep<D>& frame, ContactVisitor<D> pushed);

}  // namespace surefoot::detail::movement
