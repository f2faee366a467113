// Closed forms for a box or an ellipsoid against a triangle, which is most of what a character of
// that shape needs.
#pragma once

#include "geometry/convex.hpp"

namespace surefoot::detail {

// A box or an ellipsoid about the origin, with its axes along X, Y and Z.
struct CenteredSolid {
  // `solid` is a box or an ellipsoid. Its `frame` turns this into the world.
  explicit CenteredSolid(const Convex<3>& solid)
      : is_box(solid.core == Core::box),
        half(is_box ? half_size(solid.local_box()) : solid.half_sizes()),
        middle(is_box ? solid.frame.to_world(center(solid.local_box())) : solid.frame.origin) {}

  // The furthest point along the unit `direction`. Of a box's face or edge whose points are all
  // within `rounding` of that, it is the middle.
  Vec3 support(Vec3 direction, double rounding) const {
    const Vec3 stretched = multiply(half, direction);
    if (!is_box) return multiply(half, stretched) * (1 / norm(stretched));
    return each(half, stretched, [rounding](double size, double reach) {
      return abs(reach) <= rounding ? 0 : std::copysign(size, reach);
    });
  }

  bool is_box;
  Vec3 half;
  Vec3 middle;  // Where it was in the world.
};

// `separation` of a box or an ellipsoid, moved by `offset`, from a triangle near the origin.
// `normal` is `face_normal(triangle)`. Returns nothing where the result would be imprecise, and for
// an ellipsoid that is deep in the triangle, unless it is as wide along X as along Z.
std::optional<Separation<3>> separate_solid_and_triangle(const Convex<3>& solid, Vec3 offset,
                                                         const Triangle& triangle, Vec3 normal);

}  // namespace surefoot::detail
