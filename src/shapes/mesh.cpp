#include <algorithm>

#include "base/float_mode.hpp"
#include "shapes/triangle_surface.hpp"
#include "spatial/mesh_tree.hpp"

namespace surefoot {
namespace detail {
namespace {

// Its triangles' ids are their slots in the tree.
class Mesh {
 public:
  explicit Mesh(const MeshDef& def)
      : tree_(def.vertices, def.triangles), one_sided_(def.one_sided) {
    const auto& all = def.materials;
    if (std::all_of(all.begin(), all.end(), [](std::uint32_t one) { return one == 0; })) return;
    materials_.reserve(all.size());
    for (const std::uint32_t number : tree_.numbers()) materials_.push_back(all[number]);
  }

  Box3 bounds() const { return tree_.bounds(); }
  bool one_sided() const { return one_sided_; }
  const MeshTree& search() const { return tree_; }
  std::uint32_t primitive(std::uint32_t id) const { return tree_.number(id); }
  std::uint32_t material(std::uint32_t id) const {
    return materials_.empty() ? 0 : materials_[tree_.place(id)];
  }

  MeshTree::Corners corners(std::uint32_t id) const { return tree_.corners(id); }

  Triangle triangle(std::uint32_t id) const {
    const auto [a, b, c] = corners(id);
    return {a, b, c};
  }

 private:
  Array<std::uint32_t> materials_;  // In the order of the leaves. Empty if all are 0.
  MeshTree tree_;
  bool one_sided_;
};

Error check(const MeshDef& mesh) {
  if (mesh.triangles.size() > max_mesh_triangles || mesh.vertices.size() > max_mesh_triangles) {
    return {ErrorCode::too_large, "a mesh may have at most 100 million triangles and vertices"};
  }
  if (!mesh.materials.empty() && mesh.materials.size() != mesh.triangles.size()) {
    return invalid("a mesh needs one material for each triangle, or none");
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t corner : mesh.triangles[i]) {
      if (corner >= mesh.vertices.size()) {
        return at_index(invalid("a triangle names a vertex that the mesh does not have"), i);
      }
    }
  }
  return check_points(mesh.vertices);
}

}  // namespace
}  // namespace detail

Result<Shape3> make_mesh(const MeshDef& mesh) {
  const detail::PlainFloats plain;
  if (const Error error = detail::check(mesh)) return error;
  return detail::composite_shape<3>(detail::create<detail::TriangleSurface<detail::Mesh>>(mesh),
                                    detail::fingerprint(mesh));
}

}  // namespace surefoot
