#pragma once

#include "geometry/curved_solid.hpp"

namespace surefoot::detail {

// `half` is (radius, height / 2, radius).
struct CylinderSolid : CurvedSolid<3> {
  static constexpr ShapeKind kind = ShapeKind::cylinder;
  static constexpr Vec3 up = {0, 1, 0};

  static Error check(Vec3 half) {
    return is_size(half.x) && is_size(2 * half.y) ? Error{} : bad_size();
  }

  static Vec3 support(Vec3 half, Vec3 direction) {
    Vec3 rim = unit_or(Vec3{direction.x, 0, direction.z}, {}) * half.x;
    rim.y = direction.y > 0 ? half.y : -half.y;
    return rim;
  }

  static RayInterval<3> intersect_ray(Vec3 half, Vec3 start, Vec3 direction) {
    return through_cylinder(start, direction, up, -half.y, half.y, half.x);
  }

  static Plane<3> tangent_plane(Vec3 half, Vec3 point, Vec3 direction) {
    return {unit_or(reject(point, up), unit_or(reject(direction, up), direction)), half.x};
  }

  static Vec2 profile(Vec2 direction) {
    return {direction.x > 0 ? 1.0 : 0.0, direction.y > 0 ? 1.0 : -1.0};
  }

  template <class Visit>
  static void for_each_face(Vec3 half, const Visit& visit) {
    visit(Plane<3>{{0, 1, 0}, half.y});
    visit(Plane<3>{{0, -1, 0}, half.y});
  }

  // The support point slides along a rim, which is a flat circle.
  static Vec3 curvature_radii(Vec3 half, Vec3 /*normal*/) { return {half.x, 0, half.z}; }

  static std::optional<Vec3> straight_lines(const Convex<3>& solid) { return solid.frame.axes[1]; }

  static std::optional<Convex<3>> flat_contact(const Convex<3>& solid, Vec3 normal) {
    // A normal this close to parallel or to perpendicular to the axis meets an end or the side.
    constexpr double flush_sine = 1e-9;
    const Vec3 axis = solid.frame.axes[1];
    const Vec3 across = reject(normal, axis);
    if (norm(across) <= flush_sine) return solid;
    if (!(abs(dot(normal, axis)) <= flush_sine)) return std::nullopt;
    const Vec3 side = solid.frame.origin + unit_or(across, {}) * solid.half_sizes().x;
    const Vec3 half = axis * solid.half_sizes().y;
    return convex_capsule(side - half, side + half, 0);
  }
};

}  // namespace surefoot::detail
