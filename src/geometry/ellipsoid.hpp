#pragma once

#include "geometry/curved_solid.hpp"

namespace surefoot::detail {

// In 2D, an ellipse.
template <int D>
struct EllipsoidSolid : CurvedSolid<D> {
  static constexpr ShapeKind kind = ShapeKind::oval;
  static constexpr bool is_smooth = true;

  static bool has_valid_proportions(Vec<D> /*half*/) { return true; }

  static Error check(Vec<D> half) {
    if (in_range(half) && smallest(half) >= min_divisor) return {};
    return invalid("the radii of an ellipse or an ellipsoid must be from 1e-12 to 1e12");
  }

  static Vec<D> support(Vec<D> half, Vec<D> direction) {
    return multiply(half, unit_or(multiply(half, direction), {}));
  }

  // Scales space so that the ellipsoid is a unit ball.
  static RayInterval<D> intersect_ray(Vec<D> half, Vec<D> start, Vec<D> direction) {
    RayInterval<D> inside;
    inside.within_ball(divide(start, half), divide(direction, half), 1);
    inside.normal = divide(inside.normal, half);
    return inside;
  }

  static Plane<D> tangent_plane(Vec<D> half, Vec<D> point, Vec<D> direction) {
    const Vec<D> normal = unit_or(divide(divide(point, half), half), direction);
    return {normal, dot(normal, point)};
  }

  static Vec2 profile(Vec2 direction) { return direction; }

  static Vec<D> curvature_radii(Vec<D> half, Vec<D> /*normal*/) { return half; }

  static double rolling_radius(Vec<D> half) { return square(smallest(half)) / largest(half); }
};

}  // namespace surefoot::detail
