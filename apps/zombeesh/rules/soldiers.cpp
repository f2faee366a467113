// How soldiers carry out orders. Each member of a squad is sent to a cell of its own, and gives up
// when it stops getting nearer, so that a squad always comes to rest.
#include <algorithm>
#include <tuple>

#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

// Pathfinding for a large squad is spread over several ticks, so that no tick is slow.
constexpr int paths_per_tick = 4;

constexpr double arrived_within = 0.02, nearly_there = 2.5;
constexpr Tick patience_nearly_there = 3 * second / 2, patience_on_the_way = 3 * second;
constexpr int max_new_paths = 8;

bool is_walkable(const Game& game, Cell cell) {
  return game.terrain.is_open(cell) &&
         !game.world.overlap_any(Circle{center_of(cell), 0}, {layer::stops_soldiers});
}

// Sorts by a key. Ties break by row and column, for determinism.
template <class Key>
void sort_cells(std::vector<Cell>& cells, const Key& key) {
  std::sort(cells.begin(), cells.end(), [&](Cell a, Cell b) {
    return std::tuple(key(center_of(a)), a.row, a.column) <
           std::tuple(key(center_of(b)), b.row, b.column);
  });
}

// A round formation of `count` cells at `to`. If `to` is blocked, it moves toward the squad.
std::vector<Cell> formation_cells(const Game& game, Vec2 to, Vec2 squad, std::size_t count) {
  Vec2 middle = to;
  while (!is_walkable(game, cell_of(middle)) && distance(middle, squad) > 1) {
    middle += normalized(squad - middle) / 2;
  }
  std::vector<Cell> cells = cells_near(cell_of(middle), 2 * count + 8, max_soldiers,
                                       [&game](Cell cell) { return is_walkable(game, cell); });
  sort_cells(cells, [&](Vec2 at) { return distance(at, middle); });
  cells.resize(std::min(cells.size(), count));
  return cells;
}

void aim_for_next_waypoint(Soldier& soldier, Vec2 at) {
  soldier.best_gap = distance(at, soldier.path.back());
  soldier.stuck_for = 0;
}

void find_path(Game& game, Soldier& soldier, Vec2 at) {
  game.soldier_paths.update(game.world);
  soldier.path.resize(32);
  const auto search = [&] {
    return *game.soldier_paths.find_path(game.world, at, soldier.destination, soldier.path);
  };
  const std::size_t count = search();
  const bool was_cut_short = count > soldier.path.size();
  soldier.path.resize(count);
  if (was_cut_short) search();
  std::reverse(soldier.path.begin(), soldier.path.end());
  // A zombie beyond a fence or a river cannot be walked to, but may come into range on the way.
  if (count == 0 && soldier.order == Order::attack) soldier.path = {soldier.destination};
  if (!soldier.path.empty()) return aim_for_next_waypoint(soldier, at);
  game.events.push_back({GameEvent::Kind::no_path, soldier.destination});
  give_order(soldier, Order::stand);
}

// In a crowd not everyone can reach a waypoint, so it is passed once the way to the next is clear.
bool has_passed_waypoint(const Game& game, const Soldier& soldier, Vec2 at) {
  if (distance(at, soldier.path.back()) < arrived_within) return true;
  if (soldier.path.size() < 2) return false;
  const Vec2 next = soldier.path[soldier.path.size() - 2];
  return !game.world.sweep_any(Circle{at, soldier_radius * 0.9}, next - at,
                               {layer::stops_soldiers});
}

void watch_progress(Soldier& soldier, Vec2 at) {
  const double gap = distance(at, soldier.path.back());
  if (gap < soldier.best_gap - 0.2) return aim_for_next_waypoint(soldier, at);
  ++soldier.stuck_for;
  if (soldier.path.size() == 1 && gap < nearly_there) {
    if (soldier.stuck_for > patience_nearly_there) give_order(soldier, Order::stand);
  } else if (soldier.stuck_for > patience_on_the_way) {
    soldier.path.clear();
    if (++soldier.new_paths > max_new_paths) give_order(soldier, Order::stand);
  }
}

Vec2 follow_path(const Game& game, Soldier& soldier, Vec2 at) {
  if (has_passed_waypoint(game, soldier, at)) {
    soldier.path.pop_back();
    if (soldier.path.empty()) {
      if (soldier.order == Order::move) give_order(soldier, Order::stand);
      return {};
    }
    aim_for_next_waypoint(soldier, at);
  }
  const Vec2 way = soldier.path.back() - at;
  watch_progress(soldier, at);
  return normalized(way) * std::min(soldier_speed, length(way) / tick_seconds);
}

// Returns whether the soldier has to get nearer.
bool pursue(const Game& game, Entity entity, Soldier& soldier) {
  const Transform* attack_target = game.transforms.find(soldier.attack_target);
  if (attack_target == nullptr) {
    give_order(soldier, Order::stand);
    return false;
  }
  const bool in_reach = can_hit(game, entity, soldier.attack_target);
  if (in_reach || distance(attack_target->position, soldier.destination) > 3) soldier.path.clear();
  if (soldier.path.empty()) soldier.destination = attack_target->position;
  return !in_reach;
}

}  // namespace

void give_order(Soldier& soldier, Order order, Vec2 destination, Entity attack_target) {
  soldier = {.kind = soldier.kind,
             .order = order,
             .destination = destination,
             .attack_target = attack_target};
}

void order_move(Game& game, std::span<const Entity> squad, Vec2 to) {
  Vec2 middle;
  for (const Entity entity : squad) middle += game.transforms[entity].position;
  middle = middle / static_cast<double>(squad.size());
  std::vector<Cell> cells = formation_cells(game, to, middle, squad.size());

  // The furthest cells go to those in front, so that nobody has to push through the others.
  sort_cells(cells, [&](Vec2 at) { return -distance(at, middle); });
  std::vector<Entity> waiting(squad.begin(), squad.end());
  for (const Cell cell : cells) {
    const auto gap = [&](Entity entity) {
      return distance(game.transforms[entity].position, center_of(cell));
    };
    const auto chosen = std::min_element(waiting.begin(), waiting.end(),
                                         [&](Entity a, Entity b) { return gap(a) < gap(b); });
    give_order(game.soldiers[*chosen], Order::move, center_of(cell));
    waiting.erase(chosen);
  }
  // The formation has no room for these soldiers, so they get as near as they can.
  for (const Entity entity : waiting) give_order(game.soldiers[entity], Order::move, to);
}

void drive_soldiers(Game& game) {
  int paths_left = paths_per_tick;
  for (auto [entity, soldier] : game.soldiers) {
    Transform& place = game.transforms[entity];
    const bool walks = soldier.order == Order::attack ? pursue(game, entity, soldier)
                                                      : soldier.order == Order::move;
    if (walks && soldier.path.empty() && paths_left-- > 0) find_path(game, soldier, place.position);
    const Vec2 velocity =
        soldier.path.empty() ? Vec2{} : follow_path(game, soldier, place.position);
    game.world.set_wanted_velocity(game.bodies[entity], velocity);
    if (velocity != Vec2{} && !game.guns[entity].target) place.facing = normalized(velocity);
  }
}

}  // namespace zombeesh
