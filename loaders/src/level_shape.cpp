// From a level's triangles and solids to shapes.
#include <surefoot/level3.hpp>

#include <algorithm>

#include "input/io.hpp"

namespace surefoot {

MeshDef LevelMesh::mesh_def() const {
  if (solids.empty()) return {vertices, triangles, materials};
  const auto first = [](const auto& list, std::size_t count) {
    return std::span(list).first(std::min(count, list.size()));
  };
  return {first(vertices, solids[0].first_vertex), first(triangles, solids[0].first_triangle),
          first(materials, solids[0].first_triangle)};
}

Result<Shape3> LevelMesh::shape(bool one_sided) const {
  MeshDef def = mesh_def();
  def.one_sided = one_sided;
  Result<Shape3> mesh = make_mesh(def);
  if (!mesh || solids.empty()) return mesh;
  std::vector<Shape3> parts;
  if (!def.triangles.empty()) parts.push_back(*mesh);
  for (const LevelSolid& solid : solids) parts.push_back(solid.shape);
  return make_compound(parts);
}

const LevelSolid* LevelMesh::solid_at(std::uint32_t part) const {
  if (solids.empty()) return nullptr;
  const std::uint32_t meshes = solids[0].first_triangle > 0 ? 1 : 0;
  return part >= meshes && part - meshes < solids.size() ? &solids[part - meshes] : nullptr;
}

std::uint32_t LevelMesh::triangle_at(std::uint32_t part, std::uint32_t primitive) const {
  const LevelSolid* solid = solid_at(part);
  return solid != nullptr ? solid->first_triangle : primitive;
}

Result<BodyId> Level3::add_to(World3& world, const BodyDef3& body) const {
  const Result<Shape3> shape = mesh.baked ? *mesh.baked : mesh.shape();
  return shape ? world.add(*shape, body) : shape.error();
}

Loaded<Shape3> load_mesh(const std::filesystem::path& file, const LevelOptions& options) {
  const Loaded<Level3> level = load_level(file, options);
  if (!level) return level.error();
  return loaders::catch_errors<Shape3>(file, [&] {
    if (level->mesh.triangles.empty()) {
      loaders::fail("there are no triangles to make a shape of{}",
                    level->warnings.empty() ? "" : ": " + level->warnings[0]);
    }
    return level->mesh.baked ? *level->mesh.baked : loaders::value_or_fail(level->mesh.shape());
  });
}

}  // namespace surefoot
