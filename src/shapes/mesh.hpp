// The two halves of `make_mesh`, for a BVH that comes from elsewhere.
#pragma once

#include "spatial/mesh_bvh.hpp"

namespace surefoot::detail {

Error check_mesh(const MeshDef& mesh);
// `mesh` has been checked, and `bvh` is over its triangles.
Shape3 mesh_shape(const MeshDef& mesh, MeshBvh bvh, std::uint64_t fingerprint);

}  // namespace surefoot::detail
