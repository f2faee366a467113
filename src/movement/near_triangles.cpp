#include "movement/near_triangles.hpp"

#include <cstring>
#include <utility>

namespace surefoot::detail::movement {

Gap<3> TriangleObstacle::general_gap(const Figure<3>& figure, Vec3 at) const {
  return gap_between(figure, at, convex_triangle(near_.triangle));
}

// A surface goes on past each of its triangles, so the way out is through the face, not an edge.
Gap<3> TriangleObstacle::pierced_gap(const Figure<3>& figure, Vec3 at, Vec3 point) const {
  if (normal_ == Vec3{}) return general_gap(figure, at);
  const double a = dot(figure.capsule.a + at - near_.triangle.a, normal_);
  const double b = dot(figure.capsule.b + at - near_.triangle.a, normal_);
  const bool by_front = a + b >= 0;
  const double behind = by_front ? -min(a, b) : max(a, b);
  return {-figure.capsule.radius - behind, by_front ? normal_ : -normal_, point};
}

void NearTriangles::add(const TrianglePiece& piece, const Body<3>& body, Vec3 origin) {
  TrianglePack& pack = packs_[triangles_.size() / lane_count];
  const std::size_t lane = triangles_.size() % lane_count;
  if (lane == 0) std::memset(pack.corner, 0, sizeof pack.corner);
  const auto place = [&](int corner, Vec3 in_world) {
    const Vec3 near = in_world - origin;
    pack.corner[corner][0][lane] = static_cast<float>(near.x);
    pack.corner[corner][1][lane] = static_cast<float>(near.y);
    pack.corner[corner][2][lane] = static_cast<float>(near.z);
    return near;
  };
  const Triangle& t = piece.triangle;
  triangles_.push_back(
      {{place(0, t.a), place(1, t.b), place(2, t.c)}, {&body, piece.label}, piece.one_sided});
}

int NearTriangles::screen(const Path<3>& path, const Box3& region, Survivor* survivors) const {
  if (triangles_.empty()) return 0;
  const Figure<3>& figure = path.figure;
  // Covers the rounding of these numbers and of the kernel's sums of them.
  const double slack =
      (largest(max(region.max, -region.min)) + 2 * figure.capsule.radius) * 0x1p-19;
  const auto to_floats = [](Vec3 v, float(&floats)[3]) {
    floats[0] = static_cast<float>(v.x);
    floats[1] = static_cast<float>(v.y);
    floats[2] = static_cast<float>(v.z);
  };
  FloatCapsuleSweep sweep;
  to_floats(figure.capsule.a + path.from, sweep.end);
  to_floats(figure.capsule.b - figure.capsule.a, sweep.axis);
  to_floats(path.direction, sweep.direction);
  sweep.distance = static_cast<float>(path.distance);
  sweep.stopping_gap = static_cast<float>(max(path.stopping_gap, 0));
  to_floats(region.min - splat<3>(slack), sweep.bounds.min);
  to_floats(region.max + splat<3>(slack), sweep.bounds.max);
  sweep.radius = static_cast<float>(figure.capsule.radius + slack);
  const int surviving = kernels_.screen(packs_, count(), sweep, survivors);
  for (int i = 1; i < surviving; ++i) {
    if (survivors[i].free_distance < survivors[0].free_distance)
      std::swap(survivors[i], survivors[0]);
  }
  return surviving;
}

}  // namespace surefoot::detail::movement
