// The level part of a stride: floors tilt the path, ledges lift it and walls turn it.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Crossing {
  Vec<D> position;
  // The last ground that was touched on the way. It means nothing in the air.
  Foothold<D> foothold;
  bool lifted = false;
  bool met_leaning_wall = false;
  bool refused = false;  // Going on would only bring it round again, so the way is blocked.
  // The floor that ended a `landing`, and what was left of the wish.
  std::optional<Contact<D>> floor;
  Vec<D> rest;
  // The level directions that walls closed.
  Limits<D> walls;
};

enum class Climbing : std::uint8_t {
  allowed,
  forbidden,
  landing,  // It is falling, and the crossing ends at the first floor.
};

// Where the walker gets to when it wants to move by the level displacement `wish`. A steep face
// acts as an upright wall, in the air too, so pressing on one gains no height.
template <int D>
Crossing<D> move_across(const Walker<D>& walker, Vec<D> wish, Climbing climbing);

}  // namespace surefoot::detail::movement
