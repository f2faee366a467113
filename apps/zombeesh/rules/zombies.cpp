// How zombies steer, and what they bite. There may be 20,000, so zombies run no searches: a flow
// field leads them, and the few shooters search for zombies to lure.
#include <algorithm>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// In ticks.
constexpr Tick steer_period = 5, bite_period = 15, count_period = 6, lure_period = 15;
constexpr double bite_reach = 0.25, lure_range = 4.5;

// A zombie that moves at less than this fraction of its speed is blocked, and bites what blocks it.
constexpr double blocked_fraction = 0.2;

Vec2 heading_of(const Game& game, Zombie& zombie, Vec2 at) {
  if (zombie.prey) {
    const Transform* prey = game.transforms.find(zombie.prey);
    if (prey != nullptr && game.progress.now < zombie.forgets_at) {
      return normalized(prey->position - at);
    }
    zombie.prey = {};
  }
  Vec2 heading = game.open_route.direction(at);
  zombie.shut_out = heading == Vec2{};
  if (zombie.shut_out) heading = game.breach_route.direction(at);
  return heading != Vec2{} ? heading : normalized(base_center(game.terrain) - at);
}

// With the flow field alone, a horde would queue at every corner of the shortest path. So each
// zombie steers to the less crowded side, and the horde fills the whole width of a pass.
Vec2 spread_out(const Game& game, Entity entity, Vec2 at, Vec2 heading) {
  const Vec2 right = {-heading.y, heading.x};
  const int here = game.density.count_at(at);
  const auto crowding = [&](double aside) {
    const Vec2 there = at + heading + right * aside;
    return game.terrain.is_open(cell_of(there)) ? game.density.count_at(there) : here * 3 / 2;
  };
  const int imbalance = crowding(-2) + crowding(-4.5) - crowding(2) - crowding(4.5);
  // A sway on top of that makes it shamble.
  constexpr std::uint32_t period = 128;
  const std::uint32_t phase = (entity.index * 97 + game.progress.now) % period;
  const double sway = std::abs(4.0 * phase / period - 2) - 1;
  return normalized(heading + right * (0.12 * sway + std::clamp(0.1 * imbalance, -1.0, 1.0)));
}

bool are_routes_due(const Game& game) {
  return game.routes_due_at && *game.routes_due_at <= game.progress.now;
}

void update_density(Game& game) {
  game.density.clear();
  for (const auto zombie : game.zombies) game.density.add(game.transforms[zombie.first].position);
}

Entity victim_of(const Game& game, const Zombie& zombie, const Transform& place) {
  const ZombieSpec& kind = spec(zombie.kind);
  if (game.soldiers.contains(zombie.prey)) {
    const double gap = distance(place.position, game.transforms[zombie.prey].position);
    if (gap <= kind.radius + soldier_radius + bite_reach) return zombie.prey;
  }
  const auto touched =
      game.world.nearest(Circle{place.position, kind.radius}, bite_reach, {layer::buildings});
  if (!touched) return {};
  const Entity building = kit::entity_of(touched->user_data);
  const bool is_blocked =
      distance(place.position, place.previous) < blocked_fraction * kind.speed * tick_seconds;
  const bool passes_by = spec(game.buildings[building].kind).barrier && !zombie.shut_out;
  return passes_by && !is_blocked ? Entity{} : building;
}

}  // namespace

void preview_routes(Game& game) {
  if (!are_routes_due(game)) return;
  game.open_route.update(game.world);
  game.breach_route.update(game.world);
}

void update_routes(Game& game) {
  preview_routes(game);
  if (are_routes_due(game)) game.routes_due_at.reset();
}

void lure_zombies(Game& game) {
  std::array<surefoot::Hit2, 12> nearest;
  for (const auto [shooter, gun] : game.guns) {
    if (!is_turn(game, shooter, lure_period)) continue;
    const Vec2 at = game.transforms[shooter].position;
    const std::size_t count =
        *game.world.overlap_all(Circle{at, lure_range}, nearest, {layer::zombie});
    for (const surefoot::Hit2& hit : std::span(nearest).first(std::min(count, nearest.size()))) {
      const Entity lured = kit::entity_of(hit.user_data);
      const Vec2 way = game.transforms[lured].position - at;
      const surefoot::Filter between = {layer::stops_zombies, game.bodies[shooter]};
      if (game.world.cast_ray_any({at, way, length(way)}, between)) continue;
      Zombie& zombie = game.zombies[lured];
      const Transform* old = game.transforms.find(zombie.prey);
      if (old != nullptr && distance(old->position, at + way) < length(way) - 0.1) continue;
      zombie.prey = shooter;
      zombie.forgets_at = game.progress.now + 2 * lure_period;
    }
  }
}

void drive_zombies(Game& game) {
  static_assert(bite_period % steer_period == 0);
  if (game.progress.now % count_period == 0) update_density(game);
  for (auto [entity, zombie] : game.zombies) {
    if (!is_turn(game, entity, steer_period)) continue;
    Transform& place = game.transforms[entity];
    const Vec2 heading = heading_of(game, zombie, place.position);
    place.facing = zombie.prey ? heading : spread_out(game, entity, place.position, heading);
    game.world.set_wanted_velocity(game.bodies[entity], place.facing * spec(zombie.kind).speed);
    if (!is_turn(game, entity, bite_period)) continue;
    if (const Entity victim = victim_of(game, zombie, place)) {
      game.events.push_back({GameEvent::Kind::bitten, place.position, place.facing});
      game.messages.send(victim, Damage{spec(zombie.kind).bite});
    }
  }
}

}  // namespace zombeesh
