// A mesh in a baked level: its plain lists, and then its BVH, which has a version of its own.
#pragma once

#include "base/bytes.hpp"
#include "shapes/mesh.hpp"

namespace surefoot::detail {

// The lists start at a multiple of this, counted from the start of the level.
inline constexpr std::size_t baked_alignment = 8;

// `mesh` has been checked.
Array<std::byte> bake_bvh(const MeshDef& mesh);
void write_baked_mesh(ByteWriter& out, const MeshDef& mesh, std::span<const std::byte> bvh);

// The level starts at a multiple of `baked_alignment`. `mesh` gets lists that point into it.
Shape3 read_baked_mesh(ByteReader& in, MeshDef& mesh);

}  // namespace surefoot::detail
