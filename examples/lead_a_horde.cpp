#include <vector>

#include <surefoot/loaders.hpp>
#include <surefoot/surefoot.hpp>

using namespace surefoot;

constexpr std::uint32_t walls = 1, undead = 2;

int main() {
  World2 world;
  const Level2 map = load_map("levels/zombeesh/town.tmx").value();
  map.add_to(world).value();
  const Vec2 base = map.objects("base")[0]->center;

  std::vector<UnitId> zombies;
  for (const MapObject* spawn : map.objects("spawn")) {
    zombies.push_back(world.add_unit({.position = spawn->center, .layers = undead}).value());
  }
  std::vector<Vec2> positions(zombies.size()), wanted(zombies.size());

  FlowField to_base = make_flow_field(world, {.region = map.bounds}).value();
  to_base.set_goal(base);

  for (int tick = 0; tick < 3600; ++tick) {
    to_base.update(world);  // An incremental update for changed walls.
    world.unit_positions(zombies, positions);
    to_base.velocities(positions, 3, wanted);
    world.set_wanted_velocities(zombies, wanted);
    world.step_crowd(1.0 / 60);  // Or step_crowd(dt, pool).
  }

  const Vec2 tower = base + Vec2{0, 3};
  Hit2 selected[64];
  const auto count = world.overlap_all(Box2::from_center(base, {9, 9}), selected, {.mask = undead});
  const Found<Hit2> target = world.nearest(Circle{tower, 0}, 8, {.mask = undead});
  const Vec2 shot = target->point - tower;
  const Answer hidden = world.cast_ray_any({tower, shot, length(shot)}, {.mask = walls});
  const Found<Hit2> struck = world.sweep(Circle{tower, 0.05}, shot, {.mask = walls | undead});
  return *count == zombies.size() && !hidden && struck ? 0 : 1;
}
