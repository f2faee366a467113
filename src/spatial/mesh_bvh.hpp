// A static BVH over triangles. Each leaf holds up to eight pairs of them with 16-bit corners, so a
// traversal culls nearly every miss before anyone reads the true corners.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/hit.hpp>
#include <surefoot/shape.hpp>

#include "geometry/segment_triangle.hpp"
#include "spatial/kernels.hpp"
#include "spatial/static_bvh.hpp"

namespace surefoot::detail {

class MeshBvh {
 public:
  // Over fewer than 2^27 triangles. It keeps what it needs of them and of the vertices.
  MeshBvh(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles);

  // For each triangle in the order of the leaves, its position in the list that it came from.
  std::span<const std::uint32_t> numbers() const { return numbers_; }

  // Traversals visit slots. These give a slot's position in `numbers`, its triangle's number in the
  // mesh, and its true corners.
  std::uint32_t place(std::uint32_t slot) const {
    const MeshLeaf& leaf = leaves_[slot / triangles_per_leaf];
    return leaf.first_triangle + slot % lane_count + slot / lane_count % 2 * leaf.quad_count;
  }
  std::uint32_t number(std::uint32_t slot) const { return numbers_[place(slot)]; }

  struct Corners {
    const Vec3 &a, &b, &c;
  };

  Corners corners(std::uint32_t slot) const {
    // By half and turn, the quad's corner for each of the triangle's own.
    static constexpr std::uint8_t picks[2][4][4] = {{{0, 1, 2}, {2, 0, 1}, {1, 2, 0}},
                                                    {{0, 2, 3}, {3, 0, 2}, {2, 3, 0}}};
    const MeshLeaf& leaf = leaves_[slot / triangles_per_leaf];
    const Vec3* near = vertices_.data() + leaf.first_vertex;
    const std::uint8_t* own = leaf.vertex[slot % lane_count];
    const std::uint8_t* pick =
        picks[slot / lane_count % 2][leaf.turns >> slot % triangles_per_leaf * 2 & 3];
    return {near[own[pick[0]]], near[own[pick[1]]], near[own[pick[2]]]};
  }

  // Of all the triangles in a slot's leaf.
  Box3 leaf_bounds(std::uint32_t slot) const;

  // Exact. All zero if there are no triangles.
  const Box3& bounds() const { return bvh_.bounds(); }

  // As in `BvhView`, but the second may also skip triangles that `box` does not touch.
  template <class Visit>
  bool traverse(const Box3& box, const Visit& visit) const {
    return leaves_.empty() ||
           spatial_kernels().mesh.traverse_box(nodes(), round_outward(translated(box, -origin())),
                                               one_by_one(visit));
  }
  template <class Visit>
  void traverse(const Box3& box, Vec3 direction, double distance, const Visit& visit) const {
    const Box3 near = translated(box, -origin());
    traverse_sweep(near, {center(near), center(near), norm(half_size(near))}, direction, distance,
                   float_visitor(visit));
  }

  // A raycast. `direction` is not zero. See `RayVisitor`.
  template <class Visit>
  void traverse_ray(const Vec3& from, const Vec3& direction, double distance,
                    const Visit& visit) const {
    if (leaves_.empty()) return;
    spatial_kernels().mesh.traverse_ray(nodes(), float_ray(from, direction, distance),
                                        float_visitor(visit));
  }

  // Whether such a ray meets a triangle. `meets(slot, sure)` decides where floats cannot.
  template <class Meets>
  bool ray_hits_any(const Vec3& from, const Vec3& direction, double distance,
                    const Meets& meets) const {
    return !leaves_.empty() &&
           spatial_kernels().mesh.ray_hits_any(
               nodes(), float_ray(from, direction, distance),
               [&](std::uint32_t slot, bool sure) { return meets(slot, sure) ? -1.0F : 0.0F; });
  }

  // The same two for up to `wave_size` rays from `from(i)`. `visit(i, slot, sure)` returns a double
  // as above. Returns a bit for each ray that it stopped or, with `any_hit`, that surely hits.
  template <class From, class Visit>
  std::uint64_t traverse_wave(std::span<const Ray3> rays, bool any_hit, const From& from,
                              const Visit& visit) const {
    if (leaves_.empty()) return 0;
    FloatRayWave wave;
    wave.count = static_cast<int>(rays.size());
    for (std::size_t i = 0; i < rays.size() || i % lane_count != 0; ++i) {
      const std::size_t given = i < rays.size() ? i : rays.size() - 1;
      const FloatRay ray = float_ray(from(given), rays[given].direction, rays[given].max_distance);
      for (int axis = 0; axis < 3; ++axis) {
        wave.origin[axis][i] = ray.origin[axis];
        wave.direction[axis][i] = ray.direction[axis];
      }
      wave.distance[i] = ray.distance;
    }
    const WaveKernels& kernels = spatial_kernels().waves;
    return (any_hit ? kernels.hit_any : kernels.traverse)(nodes(), wave, float_visitor(visit));
  }

  // A sweep of something that starts within `capsule` as well as within the box, which culls more.
  struct Within {
    template <class Visit>
    void traverse(const Box3& box, Vec3 direction, double distance, const Visit& visit) const {
      const Vec3 origin = bvh.origin();
      bvh.traverse_sweep(translated(box, -origin),
                         {capsule.a - origin, capsule.b - origin, capsule.radius}, direction,
                         distance, float_visitor(visit), stopping_gap);
    }

    const MeshBvh& bvh;
    Capsule3 capsule;
    // Above 0 for a character, whose hits are this much short of touching. The box must allow for
    // it.
    double stopping_gap = 0;
  };

 private:
  friend class BakedBvhReader;
  friend struct BakedBvh;

  MeshBvh() = default;

  static constexpr std::size_t max_cached_leaves = 1'500;  // About 750 KB in all.

  Vec3 origin() const { return bvh_.view().origin; }
  MeshNodes nodes() const {
    return {bvh_.view().nodes, leaves_.data(), reinterpret_cast<const double*>(vertices_.data()),
            leaves_.size() > max_cached_leaves};
  }

  FloatRay float_ray(const Vec3& from, const Vec3& direction, double distance) const {
    return detail::float_ray(from - origin(), direction, distance);
  }

  // Relative to the origin.
  void traverse_sweep(const Box3& box, const Capsule3& capsule, const Vec3& direction,
                      double distance, SweepVisitor visit, double stopping_gap = 0) const;

  Array<MeshLeaf> leaves_;
  Array<std::uint32_t> numbers_;
  Array<Vec3>
      // In the order of the leaves. Leaves that are far apart in that order each get a copy.
      vertices_;
  StaticBvh<3> bvh_;
};

}  // namespace surefoot::detail
