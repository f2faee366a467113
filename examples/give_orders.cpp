// Orders: a squad walks to two points in turn, while zombies hunt a hero.
#include <cstdio>
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  World2 world;
  world.add(Box2{{9, -6}, {10, 6}}).value();
  const BodyId hero = world.add(Circle{{20, -20}, 0.5}).value();
  std::vector<UnitId> squad, zombies;
  for (int i = 0; i < 6; ++i) {
    squad.push_back(world.add_unit({.position = {0, i - 2.5}}).value());
    zombies.push_back(world.add_unit({.position = {1.0 * i, -20}}).value());
  }
  const Vec2 clicked = {20, 0}, camp = {20, 15};
  int bites = 0, complaints = 0;
  const auto bite = [&](UnitId /*zombie*/) { ++bites; };
  const auto say_cannot_get_there = [&](UnitId /*soldier*/) { ++complaints; };

  world.give_order(squad, {.goal = clicked, .speed = 4});   // One unit, or a list of them.
  world.queue_order(squad, {.goal = camp, .speed = 4});     // A waypoint: after that, go here.
  world.give_order(zombies, {.target = hero, .speed = 3});  // Follow a body, character or unit.

  for (int tick = 0; tick < 1200; ++tick) {
    world.step_crowd(1.0 / 60);
    for (const Arrival& arrival : world.arrivals()) {
      if (arrival.target == hero) bite(arrival.unit);
      if (!arrival.reached) say_cannot_get_there(arrival.unit);
    }
  }

  int in_camp = 0;
  for (const UnitId unit : squad) in_camp += distance(*world.unit_position(unit), camp) < 3 ? 1 : 0;
  std::printf("%d soldiers are in camp, and zombies bit %d times\n", in_camp, bites);
  return in_camp == 6 && bites > 0 && complaints == 0 ? 0 : 1;
}
