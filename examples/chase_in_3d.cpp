// A horde finds the hero on the top floor of the bundled building.
#include <surefoot/loaders.hpp>
#include <surefoot/nav_builder.hpp>

using namespace surefoot;

int main() {
  World3 world;
  world.add(load_mesh("levels/building.obj").value());
  world.set_nav_mesh(build_nav_mesh(world).value());
  const CharacterId hero = world.add_character({.position = {-6, 6.6, 0}}).value();
  const NavField to_hero = world.nav_mesh().make_field({-6, 6.6, 0}).value();
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const CharacterId zombie = world.add_agent({to_hero.random_point(seed).value()}).value();
    world.give_order(zombie, {.target = hero, .speed = 3});
  }
  for (int tick = 0; tick < 3600 && world.arrivals().empty(); ++tick) world.step_agents(1.0 / 60);
  return world.arrivals().empty() ? 1 : 0;
}
