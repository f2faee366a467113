#include <cstdio>

#include <surefoot/loaders.hpp>

using namespace surefoot;

bool read_one_shape() {
  World3 world;
  const Loaded<Shape3> mesh = load_mesh("levels/building.obj", {.scale = 2});
  if (mesh) world.add(*mesh);
  if (!mesh) std::puts(mesh.error().message.c_str());
  return world.body_count() == 1;
}

int main() {
  World3 world;
  const LevelOptions options = {.skip = {"trees"}, .separate = {"crate*"}};
  const Level3 level = load_level("levels/building.obj", options).value();
  level.add_to(world);
  for (const LevelPart& part : level.parts) world.add(*part.mesh.shape(), {.pose = part.pose});
  if (const Marker* spawn = level.marker("Spawn")) {
    world.add_character({.position = spawn->pose.position});
  }

  const Hit3 hit = world.floor_under({-11, 1, -7}).value();
  const std::string& material = level.material_names[hit.material];
  const std::string& object = level.object_names[level.mesh.objects[hit.primitive]];
  std::printf("Underfoot: \"%s\", of \"%s\".\n", object.c_str(), material.c_str());
  return read_one_shape() && object == "floor_0" && world.body_count() == 2 ? 0 : 1;
}
