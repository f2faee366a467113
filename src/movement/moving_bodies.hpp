// How bodies that the game has moved since a character's last move carry it and push it.
// What has not moved always has the last word.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

// Moves the walker with the ground that it stood on, and returns that ground's velocity there.
// `riders` says which other characters stand on it.
Vec3 ride(Walker& walker, const FunctionRef<bool(const Body<3>&, BodyId)>& is_behind);

// Moves the walker out of the way of all other bodies that have moved, however fast. Returns false
// if something kept it from getting out of the way.
bool be_pushed(Walker& walker);

}  // namespace surefoot::detail
