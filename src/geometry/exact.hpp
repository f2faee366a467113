// Exact geometric predicates: rounding never gives them the wrong sign. They assume that no product
// of three differences underflows, which holds for coordinates that are zero or above 1e-60.
#pragma once

#include "geometry/convex.hpp"

namespace surefoot::detail {

// Above zero if the three run counter-clockwise, and zero only if they are in a line.
double orientation(Vec2 a, Vec2 b, Vec2 c);

// Above zero if `point` is in front of the triangle, and zero only if it is in its plane.
double orientation(const Triangle& triangle, Vec3 point);

// The unit normal, to the last digits however thin the triangle is. Zero if it has no area.
Vec3 exact_normal(const Triangle& triangle);

// For balls and boxes along the axes: a number with the sign of their gap. Otherwise nothing.
template <int D>
std::optional<double> exact_gap_sign(const Convex<D>& a, const Convex<D>& b);

// Replaces -0, and coordinates too small for these predicates, by 0.
template <int D>
Vec<D> without_tiny(Vec<D> v) {
  return each(v, v, [](double p, double) { return abs(p) < 1e-60 ? 0 : p; });
}

}  // namespace surefoot::detail
