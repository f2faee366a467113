// Whether two bodies touch, now or at any time during their moves. This keeps fast bodies from
// tunneling through triggers.
#pragma once

#include <span>

#include "scene/body.hpp"

namespace surefoot::detail {

// A body's move as time goes from 0 to 1: at an even speed from `from` through the points of
// `path`, turning evenly to its present pose. With no path it stands still.
template <int D>
struct Track {
  const Body<D>& body;
  Pose<D> from;
  std::span<const Vec<D>> path;
};

// Whether they touch now, or their gap is at most `margin`.
template <int D>
bool are_within(const Body<D>& a, const Body<D>& b, double margin);

// Whether they touched on the way, or were within `margin` where either changed its course.
template <int D>
bool touched_on_the_way(const Track<D>& a, const Track<D>& b, double margin);

}  // namespace surefoot::detail
