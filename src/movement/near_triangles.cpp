#include "movement/near_triangles.hpp"

#include <utility>

namespace surefoot::detail::movement {

Gap<3> TriangleObstacle::general_gap(const Collider<3>& collider, Vec3 at) const {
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
  FloatCapsuleSweep sweep;
  to_floats(collider.capsule.a + path.from + offset, sweep.end);
  to_floats(collider.capsule.b - collider.capsule.a, sweep.axis);
  to_floats(path.direction, sweep.direction);
  sweep.distance = static_cast<float>(path.distance);
  sweep.stopping_gap = static_cast<float>(max(path.stopping_gap, 0));
  to_floats(region.min - splat<3>(slack), sweep.bounds.min);
  to_floats(region.max + splat<3>(slack), sweep.bounds.max);
  sweep.radius = static_cast<float>(collider.capsule.radius + slack);
  const int candidate_count = spatial_kernels().triangles.cull(packs, count, sweep, candidates);
  for (int i = 1; i < candidate_count; ++i) {
    if (candidates[i].free_distance < candidates[0].free_distance)
      std::swap(candidates[i], candidates[0]);
  }
  return candidate_count;
}

}  // namespace surefoot::detail::movement
