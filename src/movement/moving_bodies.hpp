// How bodies that the game has moved since a character's last move carry it and push it.
// What has not moved always has the last word.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// Moves the walker with the ground that it stood on, and returns that ground's velocity there.
template <int D>
Vec<D> ride(Walker<D>& walker, const IsBehind<D>& is_behind);

// Moves the walker out of the way of all other bodies that have moved, however fast. Returns false
// if something kept it from getting out of the way.
template <int D>
bool be_pushed(Walker<D>& walker);

}  // namespace surefoot::detail::movement
