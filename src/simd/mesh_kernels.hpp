// The kernels that walk a mesh's tree, and the data that they read. As kernels.hpp, plain data
// only.
#pragma once

#include "simd/kernels.hpp"

namespace surefoot::detail {

// No corner is further from its leaf's middle, on any axis.
inline constexpr float most_leaf_steps = 32760;

// A leaf's lane holds a quad: corners 0, 1 and 2 are one triangle, and 0, 2 and 3 may be another. A
// triangle's spot in its leaf is its lane, plus `lane_count` for the second.
inline constexpr int leaf_spots = 2 * lane_count;

// Up to eight quads of a mesh, with their corners rounded to the nearest point of a grid.
struct alignas(64) MeshLeaf {
  std::int16_t corner[4][3][lane_count];  // By corner, then by axis. In steps from `middle`.
  float middle[3];
  float per_step;      // The inverse of a step, and a power of two.
  std::uint16_t used;  // A bit for each spot. Each half fills its lanes from the first.
  // The rest is for the visitor, who finds it in the cache.
  std::uint16_t quad_count;
  std::uint32_t first_triangle;  // In the order of the leaves, and in a leaf of the spots.
  std::uint32_t first_vertex;
  std::uint32_t turns;                 // Two bits a spot: which corner of its own is corner 0.
  std::uint8_t vertex[lane_count][4];  // From the first.
};

// A tree whose root is the first node, and whose items are leaves. A triangle's slot is its leaf's
// index times `leaf_spots`, plus its spot.
struct MeshNodes {
  const WideNode<3>* nodes;
  const MeshLeaf* leaves;
  const double* vertices;  // Three numbers each. Kernels only ask the cache for them.
  bool is_large;           // Much of it will not be in the cache.
};

// Rounded to the nearest floats, which the kernel allows for.
struct FloatRay {
  float origin[3];
  float direction[3];  // Unit.
  float distance;      // Rounded up.
};

// A `SweepVisitor` that is also told if the ray's whole line surely crosses the triangle.
using RayVisitor = FunctionRef<float(std::uint32_t slot, bool sure)>;

// The walks of `TreeKernels`, which visit triangles' slots.
struct MeshKernels {
  bool (*walk_box)(const MeshNodes& mesh, const FloatBox<3>& box, ItemsVisitor visit);
  void (*walk_ray)(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit);
  // Whether it meets a triangle from either side. Only those that floats leave in doubt are
  // visited, and a negative distance is then a yes.
  bool (*stops_ray)(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit);
  // For something that is within both `sweep.start` and `capsule`, whose `bounds` are not read.
  void (*walk_sweep)(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                     const FloatCapsuleSweep& capsule, SweepVisitor visit);
};

}  // namespace surefoot::detail
