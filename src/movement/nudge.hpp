// Slipping round corners and into corridors, in 2D.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// If a small step aside clears what has stopped `wish` at `at`, takes it and returns true. Seen
// from above the step takes its time, which comes off `wish`; seen from the side it takes none.
// A rising character must not sink, or each move would undo its rise.
bool nudge(const MoveContext<2>& context, const Contact<2>& contact, Vec2& at, Vec2& wish,
           bool may_sink);

}  // namespace surefoot::detail::movement
