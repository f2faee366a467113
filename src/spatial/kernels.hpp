// The SIMD kernels that build and traverse BVHs, and the data that they read. They test eight boxes
// or triangles at a time in floats, conservatively: they only cull what cannot be hit. Whatever is
// left is decided in doubles, so no result depends on the instruction set.
//
// kernels_avx2.cpp includes this header, so it must define no functions; see simd/compile_avx2.inl.
#pragma once

#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/targets.hpp"

namespace surefoot::detail {

// No BVH may be deeper; the kernels' stacks are sized for it.
inline constexpr int max_bvh_depth = 72;

// Set in a child that is an item, not a node.
inline constexpr std::uint32_t item_bit = 1U << 31;

// A BVH node: the boxes of eight children, one in each lane. An unused lane has min +infinity and
// max -infinity.
template <int D>
struct alignas(32) WideNode {
  float min[D][lane_count];
  float max[D][lane_count];
  std::uint32_t child[lane_count];
};

template <int D>
struct FloatBox {
  float min[D];
  float max[D];
};

// Stands for 1 / 0 in a direction. It is finite, so that no product is NaN.
inline constexpr float max_inverse = 1e35F;

// A box that moves along a unit direction. A ray is a tiny one.
template <int D>
struct FloatSweep {
  FloatBox<D> start;
  float inverse_direction[D];  // Finite and not zero.
  float distance;
};

// Rounded to the nearest floats, which the kernel allows for. In 2D, Z is zero.
struct FloatRay {
  float origin[3];
  float direction[3];  // Unit.
  float distance;      // Rounded up.
};

// The most nodes and items that a short ray meets.
inline constexpr int max_short_ray_steps = 32;

// What it meets in a BVH whose items are all at one depth: first nodes, and then items.
struct ShortRayList {
  std::uint32_t children[max_short_ray_steps + lane_count];
  int first_item, end;
};

// Receives items a few at a time, and returns false to stop.
using ItemsVisitor = FunctionRef<bool(const std::uint32_t* items, int count)>;

// Receives one item, and returns the distance that is still worth searching: negative to stop.
using SweepVisitor = FunctionRef<float(std::uint32_t item)>;

struct IndexPair {
  std::uint32_t a, b;
};

// Receives pairs of items a few at a time.
using PairsVisitor = FunctionRef<void(const IndexPair* pairs, int count)>;

template <int D>
struct BvhKernels {
  // Visits the items whose boxes meet `box`. Returns false if it was stopped.
  bool (*traverse_box)(const WideNode<D>* nodes, std::uint32_t root, const FloatBox<D>& box,
                       ItemsVisitor visit);
  // Visits the items whose boxes the sweep meets, roughly the nearest first.
  void (*traverse_sweep)(const WideNode<D>* nodes, std::uint32_t root, const FloatSweep<D>& sweep,
                         SweepVisitor visit);
  // Visits the overlapping pairs of items under each of up to 64 pairs of nodes. All those nodes
  // are at one depth, and so are all items. A node that is paired with itself gives each pair once.
  void (*traverse_pairs)(const WideNode<D>* nodes, const IndexPair* pairs, int count,
                         PairsVisitor visit);
  // Returns false if the ray is not short. Null without `has_large_optimisations`.
  bool (*list_along_ray)(const WideNode<D>* nodes, std::uint32_t root, const FloatRay& ray,
                         ShortRayList& list);
};

// Eight triangles side by side, near the origin.
struct alignas(32) TrianglePack {
  float corner[3][3][lane_count];  // By corner, then by axis.
  // Computed by `measure`: their boxes, their normals, and their extents along the normals.
  float min[3][lane_count], max[3][lane_count];
  float normal[3][lane_count];
  float low[lane_count], high[lane_count];
  float slack[lane_count];  // Covers the rounding of a corner's place along any direction.
};

// A moving capsule. `radius` and `bounds` are enlarged to cover the rounding to floats.
struct FloatCapsuleSweep {
  float end[3], axis[3];  // One end of its segment, and the offset to the other.
  float direction[3];     // Unit or zero.
  float distance;
  float radius;
  float stopping_gap;
  FloatBox<3> bounds;  // Of the whole sweep.
};

// A moving box or ellipsoid, with a margin all round.
struct FloatSolidSweep {
  FloatCapsuleSweep ball;  // About its middle. The radius is the margin, and `bounds` hold it all.
  float half[3];
  float axes[3][3];  // Read only if `is_rotated`.
  bool is_box, is_rotated;
};

// A separating plane for each triangle of a pack, with all of the triangle behind it. The normal is
// at most unit length. Zeros separate nothing.
struct alignas(32) PlanePack {
  float normal[3][lane_count];
  float offset[lane_count];
};

struct TriangleCandidate {
  float free_distance;
  int triangle;
};

// For one kind of collider. Those for a capsule read only the sweep's `ball`.
struct ColliderKernels {
  // Lists the triangles that the collider may hit, and returns their count. Each comes with a
  // distance that it can surely go without coming within `stopping_gap` of it. `planes` may be
  // null.
  int (*cull)(const TrianglePack* packs, const PlanePack* planes, int triangle_count,
              const FloatSolidSweep& sweep, TriangleCandidate* candidates);
  // Whether the collider stays in front of all the planes. Here and below, the sweep's direction
  // may have any length, and its `stopping_gap` and `bounds` are not read.
  bool (*is_separated)(const PlanePack* planes, int triangle_count, const FloatSolidSweep& sweep);
  // The same, but first replaces the planes of any pack that fails. It chooses those that will hold
  // longest if the collider goes on, along a floor with this unit normal.
  bool (*separate)(const TrianglePack* packs, PlanePack* planes, int triangle_count,
                   const FloatSolidSweep& sweep, const float (&floor)[3]);
};

struct TriangleKernels {
  void (*measure)(TrianglePack* packs, int triangle_count);
  ColliderKernels capsule;
  // Null without `has_large_optimisations`: the capsule that holds the solid serves instead.
  ColliderKernels solid;
};

// A leaf stores corners as 16-bit multiples of its quantum, from its middle. None exceeds this.
inline constexpr float max_quantized = 32760;

// A leaf's lane holds a quad: corners 0, 1 and 2 are one triangle, and 0, 2 and 3 may be another. A
// triangle's number within its leaf is its lane, plus `lane_count` for the second of a quad.
inline constexpr int triangles_per_leaf = 2 * lane_count;

// Up to eight quads of a mesh, with quantized corners.
struct alignas(64) MeshLeaf {
  std::int16_t corner[4][3][lane_count];  // By corner, then by axis.
  float middle[3];
  float inverse_quantum;  // A power of two.
  std::uint16_t used;     // A bit for each triangle. Each half fills its lanes from the first.
  // Kernels do not read the rest. It is here because the visitor then finds it in the cache.
  std::uint16_t quad_count;
  std::uint32_t first_triangle;  // Counting triangles leaf by leaf.
  std::uint32_t first_vertex;
  std::uint32_t turns;  // Two bits a triangle: which of its corners is the quad's corner 0.
  std::uint8_t vertex[lane_count][4];  // Counted from `first_vertex`.
};

// A BVH whose root is the first node, and whose items are leaves. A triangle's slot is its leaf's
// index times `triangles_per_leaf`, plus its number within the leaf.
struct MeshNodes {
  const WideNode<3>* nodes;
  const MeshLeaf* leaves;
  const double* vertices;  // Three numbers each. Kernels only prefetch them.
  bool is_large;           // Much of it will not be in the cache.
};

// A `SweepVisitor` that is also told if the ray's whole line surely crosses the triangle.
using RayVisitor = FunctionRef<float(std::uint32_t slot, bool sure)>;

// The most rays that are traced together.
inline constexpr int wave_size = 64;

// `FloatRay`s side by side. The last one is repeated up to a multiple of `lane_count`.
struct alignas(32) FloatRayWave {
  float origin[3][wave_size];
  float direction[3][wave_size];
  float distance[wave_size];
  int count;
};

// A `RayVisitor` that is also told which ray of a wave it is.
using WaveVisitor = FunctionRef<float(std::uint32_t ray, std::uint32_t slot, bool sure)>;

// Returns a bit for each ray that was stopped. A triangle may be visited twice.
using WaveKernel = std::uint64_t (*)(const MeshNodes& mesh, const FloatRayWave& rays,
                                     WaveVisitor visit);

// The traversals of `BvhKernels`, which visit triangles' slots.
struct MeshKernels {
  bool (*traverse_box)(const MeshNodes& mesh, const FloatBox<3>& box, ItemsVisitor visit);
  void (*traverse_ray)(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit);
  // Whether the ray hits any triangle, from either side. Only the triangles that floats cannot
  // decide are visited, and the visitor returns a negative distance for a hit.
  bool (*ray_hits_any)(const MeshNodes& mesh, const FloatRay& ray, RayVisitor visit);
  // For something that is within both `sweep.start` and `capsule`, whose `bounds` are not read.
  void (*traverse_sweep)(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                         const FloatCapsuleSweep& capsule, SweepVisitor visit);
  // The same, but quicker for a short sweep that starts at the surface of a dense mesh.
  void (*traverse_contacts)(const MeshNodes& mesh, const FloatSweep<3>& sweep,
                            const FloatCapsuleSweep& capsule, SweepVisitor visit);
};

// A box with its maximum negated, so that one lane-wise minimum merges two boxes. In 2D, Z is zero.
struct alignas(32) BuildBox {
  float min[3];
  float tag;  // Its bits are an item's number, plus `tag_bit`.
  float negated_max[3];
  float unused;
};

// Makes an item's number below 2^29 read as a normal float, since arithmetic on denormals is slow.
inline constexpr std::uint32_t tag_bit = 1U << 30;

struct BuildSplit {
  std::uint32_t left_count;  // Zero if no plane separates the items.
  BuildBox left, right;
};

// One more item than `count` must be readable.
struct BuildKernels {
  void (*measure)(const BuildBox* items, std::uint32_t count, BuildBox& box);
  // Moves the items of the left half to the front, cutting where the surface area heuristic says.
  void (*split)(BuildBox* items, std::uint32_t count, int dimensions, BuildSplit& split);
};

// `traverse_ray` and `ray_hits_any` for a wave of rays. Null without `has_large_optimisations`.
struct WaveKernels {
  WaveKernel traverse, hit_any;
};

struct SpatialKernels {
  BvhKernels<2> bvh2;
  BvhKernels<3> bvh3;
  MeshKernels mesh;
  TriangleKernels triangles;
  BuildKernels build;
  WaveKernels waves;
};

// The kernels of the instruction set in use.
const SpatialKernels& spatial_kernels();
extern const SpatialKernels spatial_kernels_avx2;

}  // namespace surefoot::detail
