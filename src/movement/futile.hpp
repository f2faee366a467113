// Strides that later ones would undo. To make them would shake a character that is blocked.
#pragma once

#include <optional>

#include "movement/across.hpp"

namespace surefoot::detail::movement {

// Walls let it make only a hair of its stride, uphill or among steep faces that held it. If that
// costs it its ground, it falls a hair, and is soon back where it was.
template <int D>
bool only_wriggles(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing);

// It was lifted, but walls let it get no further. The next stride would set it down again.
template <int D>
bool only_rises(const Walker<D>& walker, const Crossing<D>& crossing);

// In a corner that is almost flat, a hair of a stride along one wall only grazes the other, which
// then turns the next stride back. Returns that other wall, and leaves the walker where it was.
template <int D>
std::optional<Limit<D>> wall_that_turns_back(Walker<D>& walker, Vec<D> wish,
                                             const Crossing<D>& crossing);

}  // namespace surefoot::detail::movement
