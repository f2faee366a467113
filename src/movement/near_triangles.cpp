#include "movement/near_triangles.hpp"

#include <utility>

#include "geometry/solid_triangle.hpp"

namespace surefoot::detail::movement {

Gap<3> TriangleObstacle::general_gap(const Collider<3>& collider, Vec3 at) const {
  if (collider.solid != nullptr) {
    if (const auto found = separate_solid_and_triangle(*collider.solid, at, triangle_, normal_))
      return {found->gap, found->normal, found->point_b};
  }
  return gap_between(collider, at, convex_triangle(triangle_));
}

// A mesh continues past each triangle, so push out through the face, not across an edge.
Gap<3> TriangleObstacle::pierced_gap(const Collider<3>& collider, Vec3 at, Vec3 point) const {
  if (normal_ == Vec3{}) return general_gap(collider, at);
  const double a = dot(collider.capsule.a + at - triangle_.a, normal_);
  const double b = dot(collider.capsule.b + at - triangle_.a, normal_);
  const bool by_front = a + b >= 0;
  const double behind = by_front ? -min(a, b) : max(a, b);
  return {-collider.capsule.radius - behind, by_front ? normal_ : -normal_, point};
}

void NearTriangles::add(const TrianglePiece& piece, const Body<3>& body, Vec3 origin) {
  put_in_packs(packs_, triangles_.size(), piece.triangle, origin);
  triangles_.push_back({piece, &body});
}

int cull_packs(const TrianglePack* packs, int count, const Path<3>& path, const Box3& bounds,
               Vec3 offset, TriangleCandidate* candidates) {
  if (count == 0) return 0;
  const Box3 region = translated(bounds, offset);
  const Collider<3>& collider = path.collider;
  // Covers the rounding of these numbers and of the kernel's sums of them.
  const double slack =
      (largest(max(region.max, -region.min)) + 2 * collider.capsule.radius) * 0x1p-19;
  const auto to_floats = [](Vec3 v, float(&floats)[3]) {
    floats[0] = static_cast<float>(v.x);
    floats[1] = static_cast<float>(v.y);
    floats[2] = static_cast<float>(v.z);
  };
  FloatSolidSweep solid;
  FloatCapsuleSweep& sweep = solid.ball;
  to_floats(collider.capsule.a + path.from + offset, sweep.end);
  to_floats(collider.capsule.b - collider.capsule.a, sweep.axis);
  to_floats(path.direction, sweep.direction);
  sweep.distance = static_cast<float>(path.distance);
  sweep.stopping_gap = static_cast<float>(max(path.stopping_gap, 0));
  to_floats(region.min - splat<3>(slack), sweep.bounds.min);
  to_floats(region.max + splat<3>(slack), sweep.bounds.max);
  sweep.radius = static_cast<float>(collider.capsule.radius + slack);
  const TriangleKernels& kernels = spatial_kernels().triangles;
  int candidate_count = 0;
  if (has_large_optimisations && collider.solid != nullptr) {
    const CenteredSolid centered(*collider.solid);
    to_floats(centered.middle + path.from + offset, sweep.end);
    sweep.radius = static_cast<float>(collider.solid_margin + slack);
    to_floats(centered.half, solid.half);
    solid.is_box = centered.is_box;
    solid.is_rotated = collider.solid->frame.rotated;
    for (int i = 0; solid.is_rotated && i < 3; ++i)
      to_floats(collider.solid->frame.axes[i], solid.axes[i]);
    candidate_count = kernels.cull_for_solid(packs, count, solid, candidates);
  } else {
    candidate_count = kernels.cull(packs, count, sweep, candidates);
  }
  for (int i = 1; i < candidate_count; ++i) {
    if (candidates[i].free_distance < candidates[0].free_distance)
      std::swap(candidates[i], candidates[0]);
  }
  return candidate_count;
}

}  // namespace surefoot::detail::movement
