// Slipping round corners and into corridors, in 2D.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// If a small step aside clears what has stopped `wish` at `at`, takes it and returns true. Seen
// from above the step takes its time, which comes off `wish`; seen from the side it takes none.
// From the side, a character is only nudged the way that it is going: down if it `falls`.
bool nudge(const MoveContext<2>& context, const Contact<2>& contact, Vec2& at, Vec2& wish,
           bool falls);

}  // namespace surefoot::detail::movement
