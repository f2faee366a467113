// A squad walks two waypoints, the first of them in a rock, while zombies chase a hero.
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  World2 world;
  world.add(Box2{{8, -4}, {16, 4}}).value();
  const CharacterId hero = world.add_character({.position = {0, 30}}).value();
  std::vector<UnitId> squad, zombies;
  for (int i = 0; i < 3; ++i) {
    squad.push_back(world.add_unit({.position = {0, 1.0 * i}}).value());
    zombies.push_back(world.add_unit({.position = {10, 28.0 + 2 * i}}).value());
  }
  const Vec2 clicked = {11, 0}, camp = {24, 0};
  int bites = 0, complaints = 0;
  const auto bite = [&](UnitId) { ++bites; };
  const auto say_cannot_get_there = [&](UnitId) { ++complaints; };

  world.give_order(squad, {.goal = clicked, .speed = 4});   // One unit, or a list of them.
  world.queue_order(squad, {.goal = camp, .speed = 4});     // A waypoint: after that, go here.
  world.give_order(zombies, {.target = hero, .speed = 3});  // Follow a body, character or unit.

  for (int tick = 0; tick < 1800; ++tick) {
    world.step_crowd(1.0 / 60);
    for (const Arrival& arrival : world.arrivals()) {
      if (arrival.target == hero) bite(arrival.unit);
      if (!arrival.reached) say_cannot_get_there(arrival.unit);
    }
  }
  for (const UnitId unit : squad) {
    if (distance(*world.unit_position(unit), camp) > 2) return 1;
  }
  return bites > 0 && complaints == 3 ? 0 : 1;
}
