// How bodies that the game has moved since a character's last move carry it and push it.
// What has not moved always has the last word.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Ride {
  Vec<D> velocity;      // Of its ground, where it stands.
  bool tilted = false;  // A platform that tilts turns into the round foot on it.
};

// Moves the walker with the ground that it stood on, and then out of the way of all other bodies
// that have moved, however fast. It is marked as crushed if something kept it from giving way.
template <int D>
Ride<D> answer_moving_bodies(Walker<D>& walker, const IsBehind<D>& is_behind);

}  // namespace surefoot::detail::movement
