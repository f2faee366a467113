// A survivors-style game: a hero among 5,000 chasers, with flyers, a boss, knockback and pickups.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

constexpr std::uint32_t water = 1, walkers = 2, flyers = 4, bosses = 8;
constexpr std::uint32_t chaser_count = 5000;
constexpr double dt = 1.0 / 60;

struct Game {
  World2 world;
  const Box2 pond = {{-12, -6}, {-9, 6}};
  // Water and the boss stop the hero. It pushes its way through the rest.
  const CharacterId hero =
      world.add_character({.shape = CharacterShape2::circle, .mask = water | bosses}).value();
  const UnitId boss = world.add_unit({.position = {4, 5}, .radius = 1.5, .layers = bosses}).value();
  std::vector<int> health = std::vector<int>(chaser_count, 2);  // By a chaser's user data.
  std::vector<Hit2> knocked;
  Vec2 blast_center;
  int bites = 0, boss_bites = 0, kills = 0, gems = 0;

  Game() {
    world.add(pond, {.layers = water}).value();
    world.set_events(hero, {.contacts = true, .mask = walkers | flyers | bosses, .units = true});
    std::vector<UnitId> horde;
    for (std::uint32_t i = 0; i < chaser_count; ++i) {
      const Vec2 place = Vec2{std::cos(2.4 * i), std::sin(2.4 * i)} * std::sqrt(225 + 0.8 * i);
      UnitDef def = {.position = place, .radius = 0.3, .layers = walkers, .user_data = i};
      if (i % 10 == 0) {
        def.layers = flyers;
        def.blocked_by = ~water;
        def.passes_through = walkers | bosses;
      }
      horde.push_back(world.add_unit(def).value());
    }
    world.give_order(horde, {.target = hero, .speed = 2.5});
    world.give_order(boss, {.target = hero, .speed = 2});
  }

  // The hero's weapon hurts the chasers around it and throws them back. The dead leave a gem.
  void blast() {
    blast_center = world.state(hero)->position;
    std::vector<Hit2> hits(256);
    const Filter chasers = {.mask = walkers | flyers};
    hits.resize(std::min(*world.overlap_all(Circle{blast_center, 2}, hits, chasers), hits.size()));
    knocked.clear();
    for (Hit2& hit : hits) {
      hit.point = *world.unit_position(hit.body);
      if (--health[hit.user_data] > 0) {
        world.knock_back(hit.body, normalized(hit.point - blast_center) * 16);
        knocked.push_back(hit);
      } else {
        world.remove(hit.body);
        world.add(Circle{hit.point, 0.3}, {.trigger = true, .events = {.mask = character_layer}});
        ++kills;
      }
    }
  }

  void step(Vec2 stick) {
    world.move(hero, {.velocity = stick * 3}, dt);
    world.step_crowd(dt);
    for (const Event& event : world.collect_events()) {
      if (event.kind != EventKind::enter) continue;
      if (event.trigger) {
        world.remove(event.watcher);
        ++gems;
      } else {
        ++(event.other == boss ? boss_bites : bites);
      }
    }
  }
};

// Plays for 15 seconds with a hero that walks in circles, and checks what happens.
int main() {
  Game game;
  const Box2 deep = {game.pond.min + Vec2{0.1, 0.1}, game.pond.max - Vec2{0.1, 0.1}};
  int flown_over = 0, waded = 0, knocks = 0;
  double thrown = 0;
  for (int tick = 0; tick < 900; ++tick) {
    if (tick % 60 == 0) game.blast();
    game.step({std::cos(tick * dt), std::sin(tick * dt)});
    flown_over += game.world.overlap_any(deep, {.mask = flyers}) ? 1 : 0;
    waded += game.world.overlap_any(deep, {.mask = walkers | bosses}) ? 1 : 0;
    if (tick % 60 != 14) continue;  // A knock lasts a quarter of a second.
    for (const Hit2& hit : game.knocked) {
      thrown += distance(*game.world.unit_position(hit.body), game.blast_center) -
                distance(hit.point, game.blast_center);
      ++knocks;
    }
  }
  std::printf("%d bites, %d by the boss, %d knocks of %.2f, %d kills, %d gems\n", game.bites,
              game.boss_bites, knocks, thrown / knocks, game.kills, game.gems);
  const bool fought = game.bites > 20 && game.boss_bites > 0 && thrown > 0.3 * knocks;
  const bool looted = game.kills > 50 && game.gems > 10 && game.gems <= game.kills;
  return fought && looted && flown_over > 100 && waded == 0 ? 0 : 1;
}
