// Strides that later ones would undo. To make them would shake a character that is blocked.
#pragma once

#include "movement/across.hpp"

namespace surefoot::detail::movement {

// Walls let it make only a hair of its stride, uphill or among steep faces that held it. If that
// costs it its ground, it falls a hair, and is soon back where it was.
template <int D>
bool only_wriggles(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing);

// It pushes almost head on against a wall that leans. Which way such a wall turns a stride depends
// on the ground, so on uneven ground it can be turned to and fro. If every stride must gain a share
// of its way, one who cannot gain comes to rest.
template <int D>
bool only_sidles(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing, Vec<D> end);

// A slip back that leads nowhere: it is too short, or nothing pushes it on. For the others, see
// `setback.hpp`.
template <int D>
bool only_slips(const Walker<D>& walker, Vec<D> from, Vec<D> to);

// It was lifted, but got no further. The next stride would set it down again.
template <int D>
bool only_rises(const Walker<D>& walker, const Crossing<D>& crossing);

// In a corner that is almost flat, a hair of a stride along one wall only grazes the other, which
// then turns the next stride back. It leaves the walker where it was.
template <int D>
bool next_turns_back(Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing);

}  // namespace surefoot::detail::movement
