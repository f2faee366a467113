// How zombies find their way, and what they bite. There may be 20,000, so a zombie searches for
// nothing: a flow field leads it, and it is the few shooters that look for zombies to lure.
#include <algorithm>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// How often each thing is done.
constexpr Tick steer_period = 5, bite_period = 15, count_period = 6, lure_period = 15;
constexpr double bite_reach = 0.25, lure_range = 4.5;

// A zombie that makes less than this share of its speed is held up, and bites what holds it.
constexpr double held_up = 0.2;

Vec2 heading_of(const Game& game, Zombie& zombie, Vec2 at) {
  if (zombie.prey) {
    const Place* prey = game.places.find(zombie.prey);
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

// Left to the flow field, a horde would queue at every corner of the one shortest line. So each
// zombie leans to the side where there are fewer, and the horde fills the whole width of a pass.
Vec2 spread_out(const Game& game, Entity entity, Vec2 at, Vec2 heading) {
  const Vec2 right = {-heading.y, heading.x};
  const int here = game.throng.count_at(at);
  const auto crowding = [&](double aside) {
    const Vec2 there = at + heading + right * aside;
    return game.terrain.is_open(cell_of(there)) ? game.throng.count_at(there) : here * 3 / 2;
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

void count_throng(Game& game) {
  game.throng.clear();
  for (const auto zombie : game.zombies) game.throng.add(game.places[zombie.first].position);
}

Entity victim_of(const Game& game, const Zombie& zombie, const Place& place) {
  const ZombieSpec& kind = spec(zombie.kind);
  if (game.soldiers.contains(zombie.prey)) {
    const double gap = distance(place.position, game.places[zombie.prey].position);
    if (gap <= kind.radius + soldier_radius + bite_reach) return zombie.prey;
  }
  const auto touched =
      game.world.nearest(Circle{place.position, kind.radius}, bite_reach, {layer::buildings});
  if (!touched) return {};
  const Entity building = kit::entity_of(touched->user_data);
  const bool is_held_up =
      distance(place.position, place.previous) < held_up * kind.speed * tick_seconds;
  const bool passes_by = spec(game.buildings[building].kind).barrier && !zombie.shut_out;
  return passes_by && !is_held_up ? Entity{} : building;
}

}  // namespace

void preview_routes(Game& game) {
  if (!are_routes_due(game)) return;
  game.open_route.update(game.world);
  game.breach_route.update(game.world);
}

void mend_routes(Game& game) {
  preview_routes(game);
  if (are_routes_due(game)) game.routes_due_at.reset();
}

void lure_zombies(Game& game) {
  std::array<surefoot::Hit2, 12> nearest;
  for (const auto [shooter, gun] : game.guns) {
    if (!is_turn(game, shooter, lure_period)) continue;
    const Vec2 at = game.places[shooter].position;
    const std::size_t count =
        *game.world.overlap_all(Circle{at, lure_range}, nearest, {layer::zombie});
    for (const surefoot::Hit2& hit : std::span(nearest).first(std::min(count, nearest.size()))) {
      const Entity lured = kit::entity_of(hit.user_data);
      const Vec2 way = game.places[lured].position - at;
      const surefoot::Filter between = {layer::stops_zombies, game.bodies[shooter]};
      if (game.world.cast_ray_any({at, way, length(way)}, between)) continue;
      Zombie& zombie = game.zombies[lured];
      const Place* old = game.places.find(zombie.prey);
      if (old != nullptr && distance(old->position, at + way) < length(way) - 0.1) continue;
      zombie.prey = shooter;
      zombie.forgets_at = game.progress.now + 2 * lure_period;
    }
  }
}

void drive_zombies(Game& game) {
  static_assert(bite_period % steer_period == 0);
  if (game.progress.now % count_period == 0) count_throng(game);
  for (auto [entity, zombie] : game.zombies) {
    if (!is_turn(game, entity, steer_period)) continue;
    Place& place = game.places[entity];
    const Vec2 heading = heading_of(game, zombie, place.position);
    place.facing = zombie.prey ? heading : spread_out(game, entity, place.position, heading);
    game.world.set_wanted_velocity(game.bodies[entity], place.facing * spec(zombie.kind).speed);
    if (!is_turn(game, entity, bite_period)) continue;
    if (const Entity victim = victim_of(game, zombie, place)) {
      game.happenings.push_back({Happening::Kind::bitten, place.position, place.facing});
      game.messages.send(victim, Damage{spec(zombie.kind).bite});
    }
  }
}

}  // namespace zombeesh
