// Geometry seen from above, where a `Vec2` is X and Z. "Left" is the side on which `cross` is
// positive, and a polygon's inside is to the left of its edges.
#pragma once

#include "math/vector.hpp"

namespace surefoot::detail::nav {

constexpr Vec2 flat(Vec3 v) { return {v.x, v.z}; }
constexpr Vec3 at_height(Vec2 v, double y) { return {v.x, y, v.y}; }

// Positive if `point` is to the left of the line from `a` to `b`.
constexpr double side(Vec2 a, Vec2 b, Vec2 point) { return cross(b - a, point - a); }

// The point of a segment that is nearest to `point`, as a fraction of the way from `a` to `b`.
inline double fraction_along(Vec2 a, Vec2 b, Vec2 point) {
  const double size = norm_squared(b - a);
  return size > 0 ? clamp(dot(point - a, b - a) / size, 0, 1) : 0;
}

inline Vec2 nearest_on_segment(Vec2 a, Vec2 b, Vec2 point) {
  return a + (b - a) * fraction_along(a, b, point);
}

}  // namespace surefoot::detail::nav
