// Where scrap and soldiers come from, and what happens when a soldier steps into a trigger.
#include <algorithm>

#include "zombeesh/rules/orders.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

constexpr std::size_t max_crates = 6;
constexpr int crates_in_a_drop = 2;
// A crate's distance from the base, in steps: near enough to fetch between waves, but out of the
// towers' range.
constexpr int nearest_crate = 20, furthest_crate = 55;

void on_entered(Game& game, Entity trigger) {
  if (Building* gate = game.buildings.find(trigger)) ++gate->visitors;
  if (const Crate* crate = game.crates.find(trigger)) {
    game.progress.scrap += crate->scrap;
    game.events.push_back({.kind = GameEvent::Kind::crate_taken,
                           .at = game.transforms[trigger].position,
                           .size = 1.0 * crate->scrap});
    game.entities.destroy(trigger);
  }
}

}  // namespace

int income(const Game& game) {
  int sum = 0;
  for (std::size_t i = 0; i < building_specs.size(); ++i) {
    sum += game.building_counts[i] * building_specs[i].income;
  }
  return sum;
}

void listen_for_economy(Game& game) {
  game.messages.on<Payday>([&game](Entity earner, Payday) {
    game.progress.scrap += spec(game.buildings[earner].kind).income;
  });
  game.messages.on<kit::TriggerEntered>(
      [&game](Entity trigger, kit::TriggerEntered) { on_entered(game, trigger); });
  game.messages.on<kit::TriggerLeft>([&game](Entity trigger, kit::TriggerLeft) {
    if (Building* gate = game.buildings.find(trigger)) --gate->visitors;
  });
}

std::optional<Vec2> room_beside(const Game& game, Entity building, Vec2 wish) {
  const auto passable = [&game, building](Cell cell) {
    return game.terrain.is_open(cell) &&
           !game.world.overlap_any(Circle{center_of(cell), 0},
                                   {layer::stops_soldiers, game.bodies[building]});
  };
  std::optional<Vec2> best;
  for (const Cell cell : cells_near(cell_of(game.transforms[building].position), 60, 8, passable)) {
    const Vec2 at = center_of(cell);
    if (best && distance(*best, wish) <= distance(at, wish)) continue;
    if (!game.world.overlap_any(Circle{at, soldier_radius})) best = at;
  }
  return best;
}

void train_recruits(Game& game) {
  for (auto [entity, barracks] : game.buildings) {
    if (barracks.queue.empty()) continue;
    const SoldierKind kind = barracks.queue.front();
    barracks.trained = std::min(barracks.trained + 1, spec(kind).training);
    if (barracks.trained < spec(kind).training) continue;
    // A recruit who has no room waits inside.
    const std::optional<Vec2> door = room_beside(game, entity, barracks.rally);
    if (!door) continue;
    const Entity recruit = spawn_soldier(game, kind, *door);
    give_order(game, {&recruit, 1}, {OrderKind::move, barracks.rally});
    barracks.queue.erase(barracks.queue.begin());
    barracks.trained = 0;
  }
}

void drop_crates(Game& game) {
  const std::span<const Cell> cells = game.base_distances.cells();
  const auto first_beyond = [&](int steps) {
    return std::partition_point(cells.begin(), cells.end(), [&](Cell cell) {
      return game.base_distances.steps(cell) <= steps;
    });
  };
  const std::span<const Cell> ring(first_beyond(nearest_crate), first_beyond(furthest_crate));
  int left = ring.empty() ? 0 : crates_in_a_drop;
  for (int tries = 0; tries < 20 && left > 0 && game.crates.size() < max_crates; ++tries) {
    const Cell cell = ring[game.random.next() % ring.size()];
    if (game.spawn_cells[cell] != 0 || game.building_at[cell]) continue;
    attach(game, game.entities.create(), Crate{60 + 10 * game.progress.wave}, center_of(cell));
    --left;
  }
}

}  // namespace zombeesh
