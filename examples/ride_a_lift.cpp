#include <surefoot/surefoot.hpp>

int main() {
  using namespace surefoot;
  World3 world;
  const BodyId lift = world.add(Box3{{-1, -0.2, -1}, {1, 0, 1}}).value();
  const BodyId top = world.add(Box3{{-1, 9, -1}, {1, 10, 1}}, {.trigger = true}).value();
  const CharacterId hero = world.add_character({}).value();

  const double dt = 1.0 / 60;
  for (int tick = 1; tick <= 300; ++tick) {
    world.move_body(lift, {.position = {0, 2 * tick * dt, 0}}, dt);  // First the bodies,
    world.move(hero, {}, dt);                                        // then the characters,
    for (const Event& event : world.collect_events()) {              // then the events.
      if (event.watcher == top && event.other == hero) return 0;
    }
  }
  return 1;
}
