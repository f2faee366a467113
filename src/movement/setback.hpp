// A stride that ends in a slip back may be the way off a slope's side, or the start of a lap that
// would repeat for good. Nothing near the feet tells which. So the first slip is made and
// remembered, and a second in the same place is refused. The place is followed by the character's
// own strides, so it holds on a moving platform too.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// It has slipped back from about here before, and has got no further since.
template <int D>
bool repeats_setback(const Walker<D>& walker);

// The stride under way will slip back from `at`.
template <int D>
void note_setback(const Walker<D>& walker, Vec<D> at);

// After each stride while it remembers a slip. Whoever stops or walks away may try again.
template <int D>
void follow_setback(const Walker<D>& walker, Vec<D> way);

}  // namespace surefoot::detail::movement
