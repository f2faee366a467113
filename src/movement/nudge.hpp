// Slipping round corners and into corridors, in 2D.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// If a small step aside clears what has stopped `wish` at `at`, takes it and returns true. Seen
// from above the step takes its time, which comes off `wish`; seen from the side it takes none.
bool nudge(const Walker<2>& walker, const Contact<2>& contact, Vec2& at, Vec2& wish);

}  // namespace surefoot::detail::movement
