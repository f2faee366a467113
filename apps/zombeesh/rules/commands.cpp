// Each command has a `validate`, which changes nothing, and an `execute`, which assumes that it
// passed.
#include "zombeesh/rules/commands.hpp"

#include <algorithm>

#include "zombeesh/rules/orders.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

constexpr CommandError too_expensive = "there is not enough scrap";

// A command may name dead soldiers, or the same soldier twice.
std::vector<Entity> living(const Game& game, std::vector<Entity> squad) {
  std::erase_if(squad, [&](Entity entity) { return !game.soldiers.contains(entity); });
  std::sort(squad.begin(), squad.end());
  squad.erase(std::unique(squad.begin(), squad.end()), squad.end());
  return squad;
}

bool is_a(const Game& game, Entity entity, BuildingKind kind) {
  const Building* building = game.buildings.find(entity);
  return building != nullptr && building->kind == kind;
}

CommandError check_squad(const Game& game, const std::vector<Entity>& named, bool is_queued) {
  const std::vector<Entity> squad = living(game, named);
  if (squad.empty()) return "no soldier is selected";
  const auto is_full = [&](Entity one) { return orders_of(game, one).size() >= max_queued_orders; };
  return is_queued && std::ranges::any_of(squad, is_full) ? "no more orders can be queued" : "";
}

CommandError check_point(const Game& game, Vec2 point) {
  const Vec2 end = game.terrain.bounds().max;
  const bool on_map = point.x >= 0 && point.y >= 0 && point.x <= end.x && point.y <= end.y;
  return on_map ? "" : describe(kit::Obstacle::off_map);
}

CommandError validate(const Game& game, const Move& move) {
  const CommandError squad = check_squad(game, move.soldiers, move.is_queued);
  return squad.empty() ? check_point(game, move.to) : squad;
}
void execute(Game& game, const Move& move) {
  give_order(game, living(game, move.soldiers), {OrderKind::move, move.to}, move.is_queued);
}

CommandError validate(const Game& game, const AttackMove& move) {
  return validate(game, Move{move.soldiers, move.to, move.is_queued});
}
void execute(Game& game, const AttackMove& move) {
  give_order(game, living(game, move.soldiers), {OrderKind::attack_move, move.to}, move.is_queued);
}

CommandError validate(const Game& game, const Attack& attack) {
  if (!can_be_attacked(game, attack.target)) return "only zombies and barrels can be attacked";
  return check_squad(game, attack.soldiers, attack.is_queued);
}
void execute(Game& game, const Attack& attack) {
  give_order(game, living(game, attack.soldiers), {OrderKind::attack, {}, attack.target},
             attack.is_queued);
}

CommandError validate(const Game& game, const Halt& halt) {
  return check_squad(game, halt.soldiers, false);
}
void execute(Game& game, const Halt& halt) { cancel_orders(game, living(game, halt.soldiers)); }

CommandError validate(const Game& game, const Build& build) {
  if (build.kind == BuildingKind::base) return "there is only one base";
  if (const CommandError site = check_site(game, build); !site.empty()) return site;
  if (game.buildings.size() >= max_buildings) return "there are too many buildings";
  return game.progress.scrap < price(game, build.kind) ? too_expensive : "";
}
void execute(Game& game, const Build& build) {
  const int paid = price(game, build.kind);
  game.progress.scrap -= paid;
  spawn_building(game, build.kind, build.corner, paid);
  game.routes_due_at = game.progress.now;
}

CommandError validate(const Game& game, const Demolish& demolish) {
  if (!game.buildings.contains(demolish.building)) return "no building is selected";
  return demolish.building == game.base ? "the base must stand" : "";
}
void execute(Game& game, const Demolish& demolish) {
  game.progress.scrap += refund(game, demolish.building);
  remove_building(game, demolish.building);
  game.routes_due_at = game.progress.now;
}

CommandError validate(const Game& game, const Train& train) {
  if (!is_a(game, train.barracks, BuildingKind::barracks)) return "it needs a barracks";
  if (game.buildings[train.barracks].queue.size() >= max_training_queue) {
    return "the barracks is full";
  }
  std::size_t army = game.soldiers.size();
  for (const auto building : game.buildings) army += building.second.queue.size();
  if (army >= max_soldiers) return "the army is at its limit";
  return game.progress.scrap < spec(train.kind).cost ? too_expensive : "";
}
void execute(Game& game, const Train& train) {
  game.progress.scrap -= spec(train.kind).cost;
  game.buildings[train.barracks].queue.push_back(train.kind);
}

CommandError validate(const Game& game, const Rally& rally) {
  if (!is_a(game, rally.barracks, BuildingKind::barracks)) return "it needs a barracks";
  return check_point(game, rally.to);
}
void execute(Game& game, const Rally& rally) { game.buildings[rally.barracks].rally = rally.to; }

CommandError validate(const Game& game, Upgrade) {
  if (game.progress.upgrades >= std::ssize(upgrade_costs)) return "there is nothing better";
  return game.progress.scrap < upgrade_costs[game.progress.upgrades] ? too_expensive : "";
}
void execute(Game& game, Upgrade) {
  game.progress.scrap -= upgrade_costs[game.progress.upgrades++];
}

CommandError validate(const Game& game, CallWave) {
  if (game.progress.wave >= wave_count) return "this is the last wave";
  if (game.progress.next_wave_at <= game.progress.now) return "it is on its way";
  return zombies_left(game) > 0 ? "this wave is not beaten yet" : "";
}
void execute(Game& game, CallWave) {
  game.progress.scrap += early_wave_bonus(game);
  game.progress.next_wave_at = game.progress.now;
}

}  // namespace

CommandError check(const Game& game, const Command& command) {
  if (game.progress.outcome != Outcome::playing) return "the game is over";
  return std::visit([&](const auto& given) { return validate(game, given); }, command);
}

CommandError apply(Game& game, const Command& command) {
  const CommandError error = check(game, command);
  if (error.empty()) std::visit([&](const auto& given) { execute(game, given); }, command);
  return error;
}

CommandError check_site(const Game& game, const Build& build) {
  const int side = spec(build.kind).size;
  const kit::Obstacle obstacle = game.build_grid.check(game.world, build.corner, {side, side});
  if (obstacle != kit::Obstacle::none) return describe(obstacle);
  for (int i = 0; i < side * side; ++i) {
    const Cell cell = {build.corner.column + i % side, build.corner.row + i / side};
    if (game.spawn_cells.get(cell, 0) != 0) return "zombies come out of the ground there";
  }
  return "";
}

int price(const Game& game, BuildingKind kind, int planned) {
  return spec(kind).cost +
         spec(kind).surcharge * (game.building_counts[static_cast<int>(kind)] + planned);
}

int refund(const Game& game, Entity building) {
  const Building& sold = game.buildings[building];
  const Health& health = game.healths[building];
  int scrap = static_cast<int>(std::int64_t{sold.paid} * health.points / health.full / 2);
  for (const SoldierKind recruit : sold.queue) scrap += spec(recruit).cost;
  return scrap;
}

int early_wave_bonus(const Game& game) {
  return std::max(game.progress.next_wave_at - game.progress.now, 0) / second * early_wave_scrap;
}

}  // namespace zombeesh
