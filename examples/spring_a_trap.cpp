#include <surefoot/kit.hpp>

using namespace surefoot;

struct Damage {
  int points;
};

int main() {
  World2 world;
  kit::Entities entities;
  kit::Components<int> health(entities);
  kit::Bodies<World2> bodies(entities, world);
  kit::Messages<Damage, kit::TriggerEntered> messages(entities);

  messages.on<kit::TriggerEntered>([&](kit::Entity /*trap*/, kit::TriggerEntered entered) {
    messages.send(entered.other, Damage{10}, 30);  // It bites 30 ticks later.
  });
  messages.on<Damage>([&](kit::Entity victim, Damage damage) {
    health[victim] -= damage.points;
    if (health[victim] <= 0) entities.destroy(victim);
  });

  const kit::Entity trap = entities.create(), rat = entities.create();
  bodies.add(trap, Box2{{4, -1}, {5, 1}}, {.trigger = true});
  bodies.add(rat, Circle{{0, 0}, 0.2});
  health.add(rat, 10);

  for (int tick = 0; tick < 120 && entities.alive(rat); ++tick) {
    world.move_body(bodies[rat], {{tick * 0.1, 0}}, 1.0 / 60);
    messages.post(world.collect_events());
    messages.advance();
  }
  return world.body_count() == 1 ? 0 : 1;  // The rat's body went with the rat.
}
