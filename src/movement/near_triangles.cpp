#include "movement/near_triangles.hpp"

#include <utility>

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
               Vec3 offset, TriangleCandidate* candidates, const PlanePack* planes) {
  if (count == 0) return 0;
  const Box3 region = translated(bounds, offset);
  const double slack = float_slack(path.collider, magnitude(region));
  FloatSolidSweep sweep;
  const ColliderKernels& kernels = put_in_floats(path.collider, path.from + offset, slack, sweep);
  put_in_floats(path.direction, sweep.ball.direction);
  sweep.ball.distance = static_cast<float>(path.distance);
  sweep.ball.stopping_gap = static_cast<float>(max(path.stopping_gap, 0));
  put_in_floats(region.min - splat<3>(slack), sweep.ball.bounds.min);
  put_in_floats(region.max + splat<3>(slack), sweep.ball.bounds.max);
  const int candidate_count = kernels.cull(packs, planes, count, sweep, candidates);
  for (int i = 1; i < candidate_count; ++i) {
    if (candidates[i].free_distance < candidates[0].free_distance)
      std::swap(candidates[i], candidates[0]);
  }
  return candidate_count;
}

}  // namespace surefoot::detail::movement
