// The vector kernels and the data that they read. Kernels work on eight floats at a time. But for
// the crowd's, they only ever rule things out, with their rounding allowed for; what is left is
// decided in doubles.
//
// Only plain data belongs here: every instruction set's file includes it.
#pragma once

#include <cstdint>

#include "base/function_ref.hpp"
#include "simd/crowd_kernels.hpp"

namespace surefoot::detail {

inline constexpr int lane_count = 8;

// No tree may be deeper; the kernels' stacks are sized for it.
inline constexpr int max_tree_depth = 72;

// Set in a child that is an item, not a node.
inline constexpr std::uint32_t item_bit = 1U << 31;

// Eight boxes side by side. An unused lane has min +infinity and max -infinity.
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

// The inverse of a direction that is parallel at any distance. It is finite, so that no product is
// NaN.
inline constexpr float steepest_inverse = 1e35F;

// A box that moves along a unit direction. A ray is a tiny one.
template <int D>
struct FloatSweep {
  FloatBox<D> start;
  float inverse_direction[D];  // Finite and not zero.
  float distance;
};

// Is handed items a few at a time, and returns false to stop.
using ItemsVisitor = FunctionRef<bool(const std::uint32_t* items, int count)>;

// Is handed one item, and returns the distance that is still worth searching: negative to stop.
using SweepVisitor = FunctionRef<float(std::uint32_t item)>;

template <int D>
struct TreeKernels {
  // Visits the items whose boxes meet `box`. Returns false if it was stopped.
  bool (*walk_box)(const WideNode<D>* nodes, std::uint32_t root, const FloatBox<D>& box,
                   ItemsVisitor visit);
  // Visits the items whose boxes the sweep meets, roughly the nearest first.
  void (*walk_sweep)(const WideNode<D>* nodes, std::uint32_t root, const FloatSweep<D>& sweep,
                     SweepVisitor visit);
};

struct IndexPair {
  std::uint32_t a, b;
};

// Is handed pairs of items a few at a time.
using PairsVisitor = FunctionRef<void(const IndexPair* pairs, int count)>;

// Visits the pairs of items that meet under each of up to 64 pairs of nodes. All those nodes are at
// one depth, and so are all items. A node that is paired with itself gives each pair once.
template <int D>
using WalkPairs = void (*)(const WideNode<D>* nodes, const IndexPair* pairs, int count,
                           PairsVisitor visit);

// Eight triangles side by side, near the origin.
struct alignas(32) TrianglePack {
  float corner[3][3][lane_count];  // By corner, then by axis.
  // Worked out by `measure`: their boxes, their normals, and where they lie along those.
  float min[3][lane_count], max[3][lane_count];
  float normal[3][lane_count];
  float low[lane_count], high[lane_count];
  float slack[lane_count];  // Covers the rounding of a corner's place along any direction.
};

// A capsule on its way, with its rounding allowed for in `radius` and `bounds`.
struct FloatCapsuleSweep {
  float end[3], axis[3];  // One end of its segment, and the way to the other.
  float direction[3];     // Unit or zero.
  float distance;
  float radius;
  float stopping_gap;
  FloatBox<3> bounds;  // Of the whole way.
};

struct Survivor {
  float free_distance;
  int triangle;
};

struct TriangleKernels {
  void (*measure)(TrianglePack* packs, int triangle_count);
  // Lists the triangles that the capsule may meet, and returns how many they are. Each gets a
  // distance that the capsule can go without coming within `stopping_gap` of it.
  int (*screen)(const TrianglePack* packs, int triangle_count, const FloatCapsuleSweep& sweep,
                Survivor* survivors);
};

struct BakedKernels;
struct MeshKernels;

// A box, laid out so that the least of two, lane by lane, is the box round both. In 2D, Z is zero.
struct alignas(32) BuildBox {
  float min[3];
  float tag;  // Its bits are an item's number, plus `tag_bit`.
  float negated_max[3];
  float unused;
};

// Makes a number below 2^29 read as an ordinary float.
inline constexpr std::uint32_t tag_bit = 1U << 30;

struct BuildSplit {
  std::uint32_t left_count;  // Zero if no cut parts the items.
  BuildBox left, right;
};

// One more item than `count` must be readable.
struct BuildKernels {
  void (*measure)(const BuildBox* items, std::uint32_t count, BuildBox& box);
  // Moves the items of the left half to the front, cutting where the surface area heuristic says.
  void (*split)(BuildBox* items, std::uint32_t count, int dimensions, BuildSplit& split);
};

// For each lane, some places out of three runs of eight.
struct PlaceSets {
  std::uint32_t firsts[3][lane_count];
  std::uint32_t members[lane_count];  // Eight bits for each run.
};

struct Kernels {
  TreeKernels<2> tree2;
  TreeKernels<3> tree3;
  const MeshKernels* mesh;
  const BakedKernels* baked;
  WalkPairs<2> walk_pairs2;
  WalkPairs<3> walk_pairs3;
  TriangleKernels triangles;
  BuildKernels build;
  CrowdKernels crowd;
};

}  // namespace surefoot::detail
