// Damage, death, explosions and regeneration.
#include <algorithm>

#include <surefoot/kit/selection.hpp>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

constexpr Tick regeneration_delay = 8 * second;
// Full health regenerates in this many seconds. The base takes five times as long.
constexpr int regeneration_seconds = 40;
// Longer than the time between two bites.
constexpr Tick just_now = 2 * second;
// Long enough to see a row of barrels go up one by one.
constexpr Tick barrel_fuse = 4;

void explode(Game& game, Vec2 at, double radius, int damage, std::uint32_t victims) {
  game.events.push_back({.kind = GameEvent::Kind::blast, .at = at, .size = radius});
  for (const Entity victim : kit::pick_all(game.world, Circle{at, radius}, {victims})) {
    const Vec2 way = game.transforms[victim].position - at;
    const surefoot::Filter shelter = {layer::stops_shots, game.bodies[victim]};
    if (game.world.cast_ray_any({at, way, length(way)}, shelter)) continue;
    game.messages.send(victim, Damage{damage});
  }
}

void detonate(Game& game, Entity entity) {
  if (const Shell* flying = game.shells.find(entity)) {
    const Shell shell = *flying;
    game.entities.destroy(entity);
    explode(game, shell.to, shell.blast, shell.damage, layer::zombie);
    // Shells spare the player's things, but not barrels.
    for (const Entity near :
         kit::pick_all(game.world, Circle{shell.to, shell.blast}, {layer::tall_building})) {
      if (game.buildings[near].kind != BuildingKind::barrel) continue;
      game.messages.send(near, Damage{shell.damage});
    }
  } else if (game.buildings.contains(entity)) {
    const Vec2 at = game.transforms[entity].position;
    remove_building(game, entity);
    explode(game, at, barrel_blast, barrel_damage,
            layer::zombie | layer::soldier | layer::buildings);
  }
}

void die(Game& game, Entity entity) {
  Progress& progress = game.progress;
  const Transform place = game.transforms[entity];
  if (const Zombie* zombie = game.zombies.find(entity)) {
    game.events.push_back(
        {GameEvent::Kind::zombie_died, place.position, place.facing, spec(zombie->kind).radius});
    if (++progress.kills % kills_per_scrap == 0) ++progress.scrap;
    game.entities.destroy(entity);
  } else if (game.soldiers.contains(entity)) {
    game.events.push_back({GameEvent::Kind::soldier_died, place.position, place.facing});
    ++progress.soldiers_lost;
    game.entities.destroy(entity);
  } else if (const BuildingKind kind = game.buildings[entity].kind; kind == BuildingKind::barrel) {
    game.messages.send(entity, Detonate{}, barrel_fuse);
  } else {
    game.events.push_back({.kind = GameEvent::Kind::building_fell,
                           .at = place.position,
                           .size = 1.0 * spec(kind).size,
                           .building = kind});
    ++progress.buildings_lost;
    remove_building(game, entity);
  }
}

void hurt(Game& game, Entity entity, int points) {
  Health* health = game.healths.find(entity);
  if (health == nullptr || health->points == 0) return;  // A barrel whose fuse is burning.
  health->points = std::max(health->points - points, 0);
  health->regenerates_at = game.progress.now + regeneration_delay;
  if (health->points == 0) die(game, entity);
}

void regenerate(Game& game, Entity entity) {
  if (!is_turn(game, entity, second)) return;
  Health& health = game.healths[entity];
  if (game.progress.now < health.regenerates_at) return;
  const int seconds = entity == game.base ? 5 * regeneration_seconds : regeneration_seconds;
  health.points = std::min(health.points + 1 + health.full / seconds, health.full);
}

}  // namespace

void listen_for_damage(Game& game) {
  game.messages.on<Damage>([&game](Entity to, Damage damage) { hurt(game, to, damage.points); });
  game.messages.on<Detonate>([&game](Entity to, Detonate) { detonate(game, to); });
}

bool was_just_hurt(const Game& game, Entity entity) {
  return game.healths[entity].regenerates_at > game.progress.now + regeneration_delay - just_now;
}

void regenerate_health(Game& game) {
  for (const auto soldier : game.soldiers) regenerate(game, soldier.first);
  for (const auto building : game.buildings) regenerate(game, building.first);
}

}  // namespace zombeesh
