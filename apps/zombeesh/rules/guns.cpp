// Choosing targets, firing, and the flight of bullets.
#include <cmath>

#include "zombeesh/rules/orders.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

constexpr double bullet_step = 1.6, bullet_radius = 0.05;
// How far a bullet may stray, for each cell that it flies.
constexpr double bullet_spread = 0.03;
constexpr double shell_step = 0.5;

// The ticks between a gun's searches for a target. A search costs a raycast for each hidden zombie.
constexpr Tick search_period = 12;

bool is_in_sight(const Game& game, Vec2 eye, Vec2 point, surefoot::BodyId ignored = {}) {
  const Vec2 way = point - eye;
  return !game.world.cast_ray_any({eye, way, length(way)}, {layer::stops_shots, ignored});
}

Entity nearest_in_sight(const Game& game, Vec2 eye, double range) {
  const auto found = game.world.nearest(
      Circle{eye, 0}, range,
      {.mask = layer::zombie, .accept = [&game, eye](surefoot::BodyId, std::uint64_t user_data) {
         return is_in_sight(game, eye, game.transforms[kit::entity_of(user_data)].position);
       }});
  return found ? kit::entity_of(found->user_data) : Entity{};
}

// Picks a zombie near a random point behind the nearest one, so that mortars spread their shells.
Entity somewhere_in_range(Game& game, Vec2 mortar, double range) {
  const auto first = game.world.nearest(Circle{mortar, 0}, range, {layer::zombie});
  if (!first) return {};
  const Vec2 scatter = {game.random.between(-6, 6), game.random.between(-6, 6)};
  const Vec2 wish = first->point + normalized(first->point - mortar) * 4 + scatter;
  const auto other = game.world.nearest(Circle{wish, 0}, 8, {layer::zombie});
  const bool in_range = other && distance(other->point, mortar) <= range;
  return kit::entity_of(in_range ? other->user_data : first->user_data);
}

Entity choose_target(Game& game, Entity shooter, const WeaponSpec& weapon) {
  if (game.soldiers.contains(shooter)) {
    const std::vector<HeldOrder> orders = orders_of(game, shooter);
    if (!orders.empty() && can_hit(game, shooter, orders[0].target)) return orders[0].target;
  }
  const Vec2 at = game.transforms[shooter].position;
  return weapon.needs_sight ? nearest_in_sight(game, at, weapon.range)
                            : somewhere_in_range(game, at, weapon.range);
}

void fire_bullet(Game& game, Vec2 from, const Transform& target, int damage, double range) {
  const double flight = distance(from, target.position) / bullet_step;
  const Vec2 aim =
      normalized(target.position + (target.position - target.previous) * flight - from);
  const Vec2 stray = Vec2{-aim.y, aim.x} * game.random.between(-bullet_spread, bullet_spread);
  const Tick ends_at = game.progress.now + static_cast<Tick>(std::ceil(range / bullet_step));
  game.bullets.add(game.entities.create(), {from, (aim + stray) * bullet_step, damage, ends_at});
}

void fire_shell(Game& game, Vec2 from, Vec2 to, int damage, double blast) {
  const Tick now = game.progress.now;
  const Tick flight = 6 + static_cast<Tick>(distance(from, to) / shell_step);
  const Entity shell = game.entities.create();
  game.shells.add(shell, {from, to, damage, blast, now, now + flight});
  game.messages.send(shell, Detonate{}, flight);
}

// Returns whether the bullet flies on. Its whole step is swept, so it cannot tunnel.
bool fly(Game& game, Bullet& bullet) {
  const surefoot::Filter solid = {layer::zombie | layer::stops_shots};
  // A zombie that is killed is gone from the next sweep.
  while (const auto hit =
             game.world.sweep(Circle{bullet.position, bullet_radius}, bullet.step, solid)) {
    const Entity victim = kit::entity_of(hit->user_data);
    const bool is_zombie = game.zombies.contains(victim);
    game.events.push_back({is_zombie ? GameEvent::Kind::wound : GameEvent::Kind::ricochet,
                           hit->point, bullet.step * hit->fraction});
    if (!is_zombie) {
      const Building* building = game.buildings.find(victim);
      if (building != nullptr && building->kind == BuildingKind::barrel) {
        game.messages.send(victim, Damage{bullet.damage});
      }
      return false;
    }
    const int left_over = bullet.damage - game.healths[victim].points;
    game.messages.send(victim, Damage{bullet.damage});
    bullet.damage = left_over;
    if (left_over <= 0) return false;
  }
  bullet.position += bullet.step;
  return game.progress.now < bullet.ends_at;
}

}  // namespace

bool can_hit(const Game& game, Entity shooter, Entity target) {
  const Transform* there = game.transforms.find(target);
  if (there == nullptr) return false;
  const Vec2 eye = game.transforms[shooter].position;
  return distance(eye, there->position) <= spec(game.guns[shooter].weapon).range &&
         is_in_sight(game, eye, there->position, game.bodies[target]);
}

bool has_line_of_fire(const Game& game, Vec2 from, Entity target) {
  return !game.world.sweep_any(Circle{from, 3 * bullet_radius},
                               game.transforms[target].position - from,
                               {layer::stops_shots, game.bodies[target]});
}

void fire_guns(Game& game) {
  for (auto [shooter, gun] : game.guns) {
    if (game.progress.now < gun.ready_at) continue;
    const WeaponSpec& weapon = spec(gun.weapon);
    if (!gun.target && !is_turn(game, shooter, search_period)) continue;
    gun.target = choose_target(game, shooter, weapon);
    if (!gun.target) continue;

    Transform& place = game.transforms[shooter];
    const Transform& target = game.transforms[gun.target];
    const int damage = damage_of(weapon, game.progress.upgrades);
    if (weapon.blast > 0) {
      fire_shell(game, place.position, target.position, damage, weapon.blast);
    } else {
      fire_bullet(game, place.position, target, damage, weapon.range);
    }
    place.facing = normalized(target.position - place.position);
    gun.ready_at = game.progress.now + weapon.reload;
    const double muzzle = game.soldiers.contains(shooter) ? 0.75 : 1.1;
    game.events.push_back({GameEvent::Kind::shot, place.position + place.facing * muzzle,
                           place.facing, weapon.blast});
  }
}

void fly_bullets(Game& game) {
  for (auto [entity, bullet] : game.bullets) {
    if (!fly(game, bullet)) game.entities.destroy(entity);
  }
}

}  // namespace zombeesh
