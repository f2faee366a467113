// A static tree over triangles. Its leaves hold them coarsely, eight at a time, so a walk rules out
// nearly all that it misses before anyone reads the true corners.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/shape.hpp>

#include "geometry/segment_triangle.hpp"
#include "spatial/static_tree.hpp"

namespace surefoot::detail {

class MeshTree {
 public:
  // Over fewer than 2^28 triangles. It keeps what it needs of them, but not the vertices.
  MeshTree(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles);

  // Returns the vertices that are in use, in the leaves' order, so that a triangle's corners share
  // cache lines. From then on `vertices(slot)` indexes that list.
  Array<Vec3> sort_vertices(std::span<const Vec3> vertices);

  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(numbers_.size()); }

  // Walks visit slots. These give the position of a slot's triangle in the list that the tree was
  // built from, and the indices of its three vertices.
  std::uint32_t number(std::uint32_t slot) const { return numbers_[slot]; }
  const std::uint32_t* vertices(std::uint32_t slot) const {
    return leaves_[slot / lane_count].vertex[slot % lane_count];
  }

  // Exact. All zero if there are no triangles.
  const Box3& bounds() const { return tree_.bounds(); }

  // The walks of a `TreeView`, but the second may leave out triangles that `box` does not meet.
  template <class Visit>
  bool walk(const Box3& box, const Visit& visit) const {
    return leaves_.empty() ||
           kernels().mesh.walk_box(nodes(), round_outward(translated(box, -origin())),
                                   one_by_one(visit));
  }
  template <class Visit>
  void walk(const Box3& box, Vec3 direction, double distance, const Visit& visit) const {
    const Box3 near = translated(box, -origin());
    walk_sweep(near, {center(near), center(near), norm(half_size(near))}, direction, distance,
               in_floats(visit));
  }

  // The second walk for a point, and a `direction` that is not zero.
  template <class Visit>
  void walk_ray(const Vec3& from, const Vec3& direction, double distance,
                const Visit& visit) const {
    if (leaves_.empty()) return;
    const Vec3 near = from - origin();
    const auto rounded = [](double v) { return static_cast<float>(v); };
    const FloatRay ray = {{rounded(near.x), rounded(near.y), rounded(near.z)},
                          {rounded(direction.x), rounded(direction.y), rounded(direction.z)},
                          to_reach(distance)};
    kernels().mesh.walk_ray(nodes(), ray, in_floats(visit));
  }

  // The second walk for something that starts within `capsule` as well as within the box.
  struct Within {
    template <class Visit>
    void walk(const Box3& box, Vec3 direction, double distance, const Visit& visit) const {
      const Vec3 origin = tree.origin();
      tree.walk_sweep(translated(box, -origin),
                      {capsule.a - origin, capsule.b - origin, capsule.radius}, direction, distance,
                      in_floats(visit));
    }

    const MeshTree& tree;
    Capsule3 capsule;
  };

 private:
  Vec3 origin() const { return tree_.view().origin; }
  MeshNodes nodes() const { return {tree_.view().nodes, leaves_.data()}; }

  // Relative to the origin.
  void walk_sweep(const Box3& box, const Capsule3& capsule, const Vec3& direction, double distance,
                  SweepVisitor visit) const;

  Array<MeshLeaf> leaves_;
  Array<std::uint32_t> numbers_;  // By slot.
  StaticTree<3> tree_;
};

}  // namespace surefoot::detail
