#include <surefoot/loaders.hpp>
#include <surefoot/surefoot.hpp>

int main() {
  surefoot::World3 world;
  world.add(surefoot::load_mesh("levels/building.obj").value());
  const auto hero = world.add_character({.position = {-11, 0, -7}}).value();
  for (int frame = 0; frame < 100; ++frame) world.move(hero, {.velocity = {4, 0, 0}}, 1.0 / 60);
  return world.state(hero)->position.y > 3 ? 0 : 1;  // It has walked up to the next floor.
}
