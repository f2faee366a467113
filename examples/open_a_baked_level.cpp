#include <surefoot/baked.hpp>
#include <surefoot/loaders.hpp>
#include <surefoot/world3.hpp>

using namespace surefoot;

// All that the shipped game needs is the core, and the bytes of a file from `surefoot bake`.
Status enter(World3& world, std::span<const std::byte> bytes, Vec3& start) {
  return open_baked(bytes, [&](const BakedItem3& item) {
    if (item.kind == BakedKind::solid || item.kind == BakedKind::part) {
      world.add(item.shape, {.pose = item.pose});
    }
    if (item.kind == BakedKind::marker && item.name == "spawn") start = item.pose.position;
  });
}

int main() {
  const std::vector<std::byte> bytes = bake_level("levels/building.obj").value();  // In a tool.
  World3 world;
  Vec3 start = {-11, 0, -7};
  if (!enter(world, bytes, start)) return 1;
  return world.state(world.add_character({.position = start}).value())->grounded ? 0 : 1;
}
