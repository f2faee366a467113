#include <surefoot/surefoot.hpp>

int main() {
  using namespace surefoot;
  World2 world;
  const BodyId map = world.add(make_tile_grid({.columns = 12, .rows = 6}).value()).value();
  for (int column = 0; column < 12; ++column) {
    world.set_tile(map, {column, 5}, tile::solid);
    world.set_tile(map, {column, 3}, tile::one_way);
  }
  const CharacterId hero = world.add_character({.position = {1, 4.6}, .gravity = 40}).value();

  world.move(hero, {.velocity = {6, 0}, .jump_height = 2.5}, 1.0 / 60);
  for (int tick = 0; tick < 60; ++tick) world.move(hero, {.velocity = {6, 0}}, 1.0 / 60);
  return world.state(hero)->ground.material == tile::one_way ? 0 : 1;
}
