// From a level's triangles to shapes.
#include <surefoot/level3.hpp>

#include "input/io.hpp"

namespace surefoot {

Result<Shape3> LevelMesh::shape(bool one_sided) const {
  return make_mesh({vertices, triangles, materials, one_sided});
}

Result<BodyId> Level3::add_to(World3& world, const BodyDef3& body) const {
  const Result<Shape3> shape = mesh.baked ? *mesh.baked : mesh.shape();
  return shape ? world.add(*shape, body) : shape.error();
}

Loaded<Shape3> load_mesh(const std::filesystem::path& file, const LevelOptions& options) {
  const Loaded<Level3> level = load_level(file, options);
  if (!level) return level.error();
  return loaders::catch_errors<Shape3>(file, [&] {
    if (level->mesh.triangles.empty()) loaders::fail("there are no triangles to make a shape of");
    return level->mesh.baked ? *level->mesh.baked : loaders::value_or_fail(level->mesh.shape());
  });
}

}  // namespace surefoot
