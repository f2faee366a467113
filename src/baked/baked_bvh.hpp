// A mesh's BVH in a baked level, so that opening the level need not build it again.
#pragma once

#include "base/bytes.hpp"
#include "spatial/mesh_bvh.hpp"

namespace surefoot::detail {

struct BakedBvh {
  // A BVH of another version is not read: it is built again from the triangles.
  static constexpr std::uint32_t version = 1;

  static void write(ByteWriter& out, const MeshBvh& bvh,
                    std::span<const TriangleIndices> triangles);
  // The bytes start at a multiple of four, and lie after both lists in the same block of memory. If
  // `in` has an error afterwards, the result must not be used.
  static MeshBvh read(ByteReader& in, std::span<const Vec3> vertices,
                      std::span<const TriangleIndices> triangles);
};

}  // namespace surefoot::detail
