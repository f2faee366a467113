// All that a shipped game needs: the core, and a file that "surefoot bake" wrote.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main(int count, char** arguments) {
  std::ifstream file(count > 1 ? arguments[1] : "building.baked", std::ios::binary);
  const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});

  World3 world;
  Vec3 start = {-11, 0, -7};
  const Status opened = open_baked(std::as_bytes(std::span(bytes)), [&](const BakedItem3& item) {
    if (item.kind == BakedKind::solid || item.kind == BakedKind::part) {
      world.add(item.shape, {.pose = item.pose});
    }
    if (item.kind == BakedKind::marker && item.name == "spawn") start = item.pose.position;
  });
  if (!opened) std::puts(opened.error().message);

  const CharacterId hero = world.add_character({.position = start}).value();
  for (int frame = 0; frame < 100; ++frame) world.move(hero, {.velocity = {4, 0, 0}}, 1.0 / 60);
  const Vec3 end = world.state(hero)->position;
  std::printf("%.9f %.9f %.9f\n", end.x, end.y, end.z);
  return end.y > 3 ? 0 : 1;
}
