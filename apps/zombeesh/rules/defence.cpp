// A soldier with no orders and nothing to shoot defends what is bitten nearby. It walks to a place
// from which it can hit the zombie, and goes back to its post afterwards.
#include <optional>
#include <utility>

#include <surefoot/kit/selection.hpp>

#include "zombeesh/rules/orders.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// In cells. A soldier stands this far within its range, so that the zombie may shift a little.
constexpr double range_margin = 1;
// From a victim's corner to the edge of a zombie that may be biting it.
constexpr double attacker_within = 0.5;

// The zombie at the nearest victim. Barriers come last, since they are built to be bitten.
Entity attacker_near(const Game& game, Vec2 soldier, Vec2 post) {
  Entity attacker;
  std::pair<bool, double> best;
  for (const Entity victim :
       kit::pick_all(game.world, Circle{post, alarm_range}, {layer::buildings | layer::soldier})) {
    if (!was_just_hurt(game, victim)) continue;
    const Building* building = game.buildings.find(victim);
    const BuildingSpec* kind = building != nullptr ? &spec(building->kind) : nullptr;
    const Vec2 at = game.transforms[victim].position;
    const bool is_barrier = kind != nullptr && kind->barrier;
    const std::pair rank = {is_barrier, distance(at, post)};
    if (attacker && rank >= best) continue;
    const double to_corner = kind != nullptr ? 0.71 * kind->size : soldier_radius;
    const auto hit = game.world.nearest(Circle{at, to_corner}, attacker_within, {layer::zombie});
    if (!hit) continue;
    const Entity zombie = kit::entity_of(hit->user_data);
    // Nobody leaves the shelter of a wall to get at a zombie behind it.
    if (is_barrier && !has_line_of_fire(game, soldier, zombie)) continue;
    attacker = zombie;
    best = rank;
  }
  return attacker;
}

// The nearest free cell by walking from which a soldier could hit the zombie. The way there passes
// no gate.
std::optional<Vec2> firing_position(const Game& game, Entity soldier, Vec2 post, Entity zombie) {
  const Cell start = cell_of(game.transforms[soldier].position);
  const auto passable = [&game, start, post](Cell cell) {
    return cell == start || (game.terrain.is_open(cell) && !game.building_at.get(cell, {}) &&
                             distance(center_of(cell), post) <= defence_range);
  };
  constexpr int across = 2 * static_cast<int>(defence_range);
  const double range = spec(game.guns[soldier].weapon).range - range_margin;
  for (const Cell cell : cells_near(start, std::size_t{across} * across, across, passable)) {
    const Vec2 at = center_of(cell);
    if (distance(at, game.transforms[zombie].position) <= range &&
        has_line_of_fire(game, at, zombie) &&
        !game.world.overlap_any(Circle{at, soldier_radius},
                                {layer::soldier, game.bodies[soldier]})) {
      return at;
    }
  }
  return {};
}

}  // namespace

void rouse_defenders(Game& game) {
  for (auto [entity, soldier] : game.soldiers) {
    if (!is_turn(game, entity, second)) continue;
    const std::vector<HeldOrder> orders = orders_of(game, entity);
    if (game.guns[entity].target || (!orders.empty() && !soldier.post)) continue;
    const Vec2 at = game.transforms[entity].position, post = soldier.post.value_or(at);
    const Entity attacker = attacker_near(game, at, post);
    if (can_hit(game, entity, attacker)) continue;
    std::optional<Vec2> goal;
    if (attacker) goal = firing_position(game, entity, post, attacker);
    if (!goal) goal = soldier.post;
    if (!goal || (!orders.empty() && orders.front().goal == *goal)) continue;
    soldier.post = post;
    give_order(game, {&entity, 1}, {OrderKind::defend, *goal});
  }
}

}  // namespace zombeesh
