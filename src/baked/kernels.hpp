// The SIMD kernels that open a baked mesh, and the data that they read. kernels_avx2.cpp includes
// this header, so it must define no functions; see simd/compile_avx2.inl.
#pragma once

#include <cstddef>

#include "spatial/kernels.hpp"

namespace surefoot::detail {

// Two sums over 64-bit words: of the words, and of the products of their halves. For its product,
// the nth word, from 1, is first xored with n times `fold_key`.
struct Fold {
  std::uint64_t words, products;
};

inline constexpr std::uint64_t fold_key = 0x9e3779b185ebca87;
inline constexpr std::size_t stripe_size = 32;

// The indices that tie a baked BVH to its mesh.
struct LeafIndices {
  const std::uint32_t* vertices;  // For each of the BVH's vertices, the mesh's.
  const std::uint32_t*
      numbers;  // Of the triangles in the leaves' order, and `triangles_per_leaf` more.
  const std::uint32_t* triangles;  // The mesh's three vertices for each, and one number more.
};

// A leaf's box is wider than its quantized corners by this many quanta, plus this fraction of its
// middle's coordinate. One quantum covers the quantization, and the rest the rounding of the box's
// own sums.
inline constexpr float leaf_box_quanta = 2, leaf_box_fraction = 0x1p-22F;

// These may read and write one number past any vertex, origin or corner of a box, and read all of a
// leaf's lanes.
struct BakedKernels {
  Fold (*fold)(const std::byte* bytes, std::size_t stripes);
  // Copies the vertices at `sources`, and widens a box to hold them.
  void (*copy_vertices)(const double* vertices, const std::uint32_t* sources, std::size_t count,
                        double* copies, double* low, double* high);
  // A bit for each triangle of the leaf whose vertex indices in the mesh differ from those of its
  // quad.
  unsigned (*mismatched_triangles)(const MeshLeaf& leaf, const LeafIndices& names);
  // Quantizes the leaf's corners, and sets a box that holds the true ones. Returns false if one is
  // past `max_quantized`.
  bool (*quantize_leaf)(MeshLeaf& leaf, const double* vertices, const double* origin,
                        FloatBox<3>& box);
};

// The kernels of the instruction set in use.
const BakedKernels& baked_kernels();
extern const BakedKernels baked_kernels_avx2;

}  // namespace surefoot::detail
