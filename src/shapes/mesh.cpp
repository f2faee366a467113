#include "shapes/mesh.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/float_env.hpp"
#include "shapes/triangle_surface.hpp"

namespace surefoot {
namespace detail {
namespace {

// Its triangles' ids are their slots in the BVH.
class Mesh {
 public:
  Mesh(const MeshDef& def, MeshBvh bvh) : bvh_(std::move(bvh)), one_sided_(def.one_sided) {
    const auto& all = def.materials;
    if (std::all_of(all.begin(), all.end(), [](std::uint32_t one) { return one == 0; })) return;
    materials_.assign(bvh_.numbers().begin(), bvh_.numbers().end());
    for (std::uint32_t& number : materials_) number = all[number];
  }

  Box3 bounds() const { return bvh_.bounds(); }
  bool one_sided() const { return one_sided_; }
  const MeshBvh& search() const { return bvh_; }
  std::uint32_t primitive(std::uint32_t id) const { return bvh_.number(id); }
  std::uint32_t material(std::uint32_t id) const {
    return materials_.empty() ? 0 : materials_[bvh_.place(id)];
  }

  MeshBvh::Corners corners(std::uint32_t id) const { return bvh_.corners(id); }

  Triangle triangle(std::uint32_t id) const {
    const auto [a, b, c] = corners(id);
    return {a, b, c};
  }

 private:
  Array<std::uint32_t> materials_;  // In the order of the leaves. Empty if all are 0.
  MeshBvh bvh_;
  bool one_sided_;
};

// True only if every index and coordinate is in range. It has no branch, so that the compiler
// takes several numbers at a time.
bool is_all_in_range(const MeshDef& mesh) {
  const auto* indices = reinterpret_cast<const std::byte*>(mesh.triangles.data());
  const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  std::uint32_t bad_index = 0;
  for (std::size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
    const auto index = value_at<std::uint32_t>(indices + 4 * i);
    bad_index |= index | (last - index);
  }
  // The bits of doubles without their signs are in the order of their sizes, and NaN's are highest.
  constexpr std::uint64_t max_bits = 0x426d'1a94'a200'0000;
  static_assert(max_coordinate == 0x1.d1a94a2p39);
  const auto* numbers = reinterpret_cast<const std::byte*>(mesh.vertices.data());
  std::uint64_t bad_number = 0;
  for (std::size_t i = 0; i < 3 * mesh.vertices.size(); ++i) {
    bad_number |= max_bits - (value_at<std::uint64_t>(numbers + 8 * i) & ~0ULL >> 1);
  }
  return bad_index >> 31 == 0 && bad_number >> 63 == 0;
}

}  // namespace

Error check_mesh(const MeshDef& mesh) {
  if (mesh.triangles.size() > max_mesh_triangles || mesh.vertices.size() > max_mesh_triangles) {
    return {ErrorCode::too_large, "a mesh may have at most 100 million triangles and vertices"};
  }
  if (!mesh.materials.empty() && mesh.materials.size() != mesh.triangles.size()) {
    return invalid("a mesh needs one material for each triangle, or none");
  }
  if (is_all_in_range(mesh)) return {};
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t corner : mesh.triangles[i]) {
      if (corner >= mesh.vertices.size()) {
        return at_index(invalid("a triangle names a vertex that the mesh does not have"), i);
      }
    }
  }
  return check_points(mesh.vertices);
}

Shape3 mesh_shape(const MeshDef& mesh, MeshBvh bvh, std::uint64_t fingerprint) {
  return composite_shape<3>(create<TriangleSurface<Mesh>>(mesh, std::move(bvh)), fingerprint);
}

}  // namespace detail

Result<Shape3> make_mesh(const MeshDef& mesh) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = detail::check_mesh(mesh)) return error;
  return detail::mesh_shape(mesh, {mesh.vertices, mesh.triangles}, detail::fingerprint(mesh));
}

}  // namespace surefoot
