// The triangles near a character, kept so that the vector kernels can cull them eight at a time.
#pragma once

#include <cstring>
#include <optional>

#include "base/bounded_list.hpp"
#include "geometry/solid_triangle.hpp"
#include "movement/obstacles.hpp"
#include "spatial/kernels.hpp"

namespace surefoot::detail::movement {

// A triangle of `body` while one collider is tested against it, relative to `origin`.
class TriangleObstacle {
 public:
  TriangleObstacle(const TrianglePiece& piece, const Body<3>& body, Vec3 origin)
      : piece_(piece),
        body_(body),
        triangle_{piece.triangle.a - origin, piece.triangle.b - origin, piece.triangle.c - origin},
        normal_(face_normal(triangle_)) {}

  const TrianglePiece& piece() const { return piece_; }
  Feature<3> feature() const { return {&body_, piece_.label}; }
  Vec3 front() const { return piece_.one_sided ? normal_ : Vec3{}; }

  Gap<3> gap(const Collider<3>& collider, Vec3 at) const {
    if (collider.solid != nullptr) return general_gap(collider, at);
    const Capsule3& capsule = collider.capsule;
    const SegmentTriangle closest =
        closest_on_segment_and_triangle(capsule.a + at, capsule.b + at, triangle_, normal_);
    if (closest.distance < tolerance::pierced * capsule.radius)
      return pierced_gap(collider, at, closest.on_triangle);
    return {closest.distance - capsule.radius, closest.direction, closest.on_triangle};
  }

  Vec3 surface_normal(const Gap<3>& gap) const {
    if (normal_ == Vec3{}) return gap.normal;
    return dot(normal_, gap.normal) < 0 ? -normal_ : normal_;
  }

 private:
  Gap<3> general_gap(const Collider<3>& collider, Vec3 at) const;
  Gap<3> pierced_gap(const Collider<3>& collider, Vec3 at, Vec3 point) const;

  const TrianglePiece& piece_;
  const Body<3>& body_;
  Triangle triangle_;
  Vec3 normal_;
};

// Fills the lane of the triangle with this index, relative to `origin`. Lanes are filled in order.
inline void put_in_packs(TrianglePack* packs, std::size_t index, const Triangle& triangle,
                         Vec3 origin) {
  TrianglePack& pack = packs[index / lane_count];
  const std::size_t lane = index % lane_count;
  const auto place = [&](int corner, Vec3 near) {
    if (lane == 0) std::memset(pack.corner[corner], 0, sizeof pack.corner[corner]);
    pack.corner[corner][0][lane] = static_cast<float>(near.x);
    pack.corner[corner][1][lane] = static_cast<float>(near.y);
    pack.corner[corner][2][lane] = static_cast<float>(near.z);
  };
  place(0, triangle.a - origin);
  place(1, triangle.b - origin);
  place(2, triangle.c - origin);
}

inline void put_in_floats(Vec3 v, float (&floats)[3]) {
  floats[0] = static_cast<float>(v.x);
  floats[1] = static_cast<float>(v.y);
  floats[2] = static_cast<float>(v.z);
}

// Puts the collider at `at`, wider by `slack`, into `sweep`. Returns the kernels for its shape.
inline const ColliderKernels& put_in_floats(const Collider<3>& collider, Vec3 at, double slack,
                                            FloatSolidSweep& sweep) {
  if (!has_large_optimisations || collider.solid == nullptr) {
    put_in_floats(collider.capsule.a + at, sweep.ball.end);
    put_in_floats(collider.capsule.b - collider.capsule.a, sweep.ball.axis);
    sweep.ball.radius = static_cast<float>(collider.capsule.radius + slack);
    return spatial_kernels().triangles.capsule;
  }
  const CenteredSolid centered(*collider.solid);
  put_in_floats(centered.middle + at, sweep.ball.end);
  sweep.ball.radius = static_cast<float>(collider.solid_margin + slack);
  put_in_floats(centered.half, sweep.half);
  sweep.is_box = centered.is_box;
  sweep.is_rotated = collider.solid->frame.rotated;
  for (int i = 0; sweep.is_rotated && i < 3; ++i)
    put_in_floats(collider.solid->frame.axes[i], sweep.axes[i]);
  return spatial_kernels().triangles.solid;
}

// Covers the rounding to floats of a collider whose coordinates are up to `magnitude`, and of the
// kernels' sums.
inline double float_slack(const Collider<3>& collider, double magnitude) {
  return (magnitude + 2 * collider.capsule.radius) * 0x1p-19;
}

// Lists the triangles that may be met on a path with these `bounds`, the nearest first, and returns
// how many they are. `offset` takes the path's positions to those of the packs, which hold at most
// 192 triangles. `planes` are their separating planes, if they have any.
int cull_packs(const TrianglePack* packs, int count, const Path<3>& path, const Box3& bounds,
               Vec3 offset, TriangleCandidate* candidates, const PlanePack* planes = nullptr);

class NearTriangles {
 public:
  NearTriangles() {}  // Not "= default", which would let `{}` zero the packs.

  bool full() const { return triangles_.full(); }
  void clear() { triangles_.clear(); }
  // The packs are relative to `origin`.
  void add(const TrianglePiece& piece, const Body<3>& body, Vec3 origin);
  // Call between the last `add` and the first `visit`.
  void measure() {
    if (!triangles_.empty()) spatial_kernels().triangles.measure(packs_, count());
  }

  // As `Surroundings::visit`. `region` is the path's bounds.
  template <class Visit>
  void visit(Vec3 origin, const Path<3>& path, const Box3& region, const Visit& visit) const {
    if (triangles_.empty()) return;
    TriangleCandidate candidates[capacity];
    const int candidate_count = cull_packs(packs_, count(), path, region, {}, candidates);
    double search_limit = infinity;
    for (int i = 0; i < candidate_count; ++i) {
      if (candidates[i].free_distance > search_limit) continue;
      const Near& near = triangles_[candidates[i].triangle];
      search_limit = visit(TriangleObstacle(near.piece, *near.body, origin));
    }
  }

 private:
  static constexpr int capacity = 32;

  struct Near {
    TrianglePiece piece;  // In the world.
    const Body<3>* body;
  };

  int count() const { return static_cast<int>(triangles_.size()); }

  BoundedList<Near, capacity> triangles_;
  TrianglePack packs_[capacity / lane_count];
};

}  // namespace surefoot::detail::movement
