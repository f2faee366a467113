// How a unit picks its aim: a point that it can walk straight to, as far along its way as it sees.
#include <algorithm>

#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// The work of picking aims in a step, and more for each cell that the units walk in it.
constexpr double look_budget = 1200, work_per_cell = 10;

// All in cells. How far along the way a unit looks. Followers may be thousands, and look less far.
constexpr std::size_t look_ahead = 24, follower_look_ahead = 8;
// It looks again after half of the way to its aim, within these limits.
constexpr double shortest_leg = 0.25, longest_leg = 3;
// A unit this near to its formation or target seeks its own way there.
constexpr double close_range = 24;
// A way that has grown by this much is a new one.
constexpr double longer_way = 8;

// The work of a unit's own search, and of the one around a target.
constexpr std::int64_t own_search_work = 700, near_target_work = 1200;
// The search around a target is run again after this many steps, in case walls have changed.
constexpr std::uint32_t near_target_life = 30;

}  // namespace

bool OrderStep::sees_destination(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  Disc end = disc_of(walker);
  end.center = order.place;
  if (squad.target) {
    const Orders::Gap gap = orders_.gap_to_target(walker);
    const double length = max(gap.length - stopping_gap(order, walker.radius), 0);
    if (length > close_range * squad.layout.cell_size && !squad.way().roots().empty()) return false;
    end.center = walker.position + gap.direction * length;
  }
  if (!sees(disc_of(walker), end.center) || !fits(end)) return false;
  order.aim = end.center;
  return true;
}

// Aims at one of `cells_`, which lead away from the unit, and returns its index.
std::optional<std::size_t> OrderStep::furthest_in_sight(const Walker& walker,
                                                        const SearchTree& tree) {
  const Array<Cell>& cells = orders_.cells_;
  for (std::size_t i = cells.size() - 1;; i /= 2) {
    const Vec2 position = tree.position(cells[i], tree.node(cells[i]));
    if (sees(disc_of(walker), position)) {
      walker.order->aim = position;
      return i;
    }
    if (i == 0) return std::nullopt;
  }
}

// Aims along the path from a settled cell to its root. Returns the cell that it aims at, unless the
// path is out of sight or has been blocked.
std::optional<Cell> OrderStep::aim_along(const Walker& walker, const SearchTree& tree, Cell cell) {
  const std::size_t steps = squad_of(walker).target ? follower_look_ahead : look_ahead;
  const double range = static_cast<double>(steps) * tree.def().layout.cell_size;
  Array<Cell>& cells = orders_.cells_;
  cells.clear();
  for (SearchNode node = tree.node(cell); node.is_settled(); node = tree.node(cell)) {
    const double limit = cells.empty() ? 1.5 * range : range;
    if (norm_squared(tree.position(cell, node) - walker.position) > square(limit)) break;
    cells.push_back(cell);
    if (node.is_root() || cells.size() > steps) break;
    cell = node.parent_of(cell);
  }
  work_ -= 1 + static_cast<std::int64_t>(cells.size() / 4);
  const std::optional<std::size_t> index =
      cells.empty() ? std::nullopt : furthest_in_sight(walker, tree);
  if (!index) return std::nullopt;
  Disc at_aim = disc_of(walker);
  at_aim.center = walker.order->aim;
  if (*index == 0 && !fits(at_aim)) return std::nullopt;
  if (*index == 0 && cells.size() > 1) {
    const Vec2 next = tree.position(cells[1], tree.node(cells[1]));
    if (!sees(at_aim, next) || !fits({next, at_aim.radius, at_aim.mask})) return std::nullopt;
  }
  walker.order->way_left =
      tree.length_to_root(tree.node(cells[*index])) + norm(at_aim.center - walker.position);
  return cells[*index];
}

// Paths run in eight directions, and so would draw a horde into eight files. A follower heads
// straight for its target wherever that is as short.
bool OrderStep::cuts_across(const Walker& walker, const SearchTree& tree, Cell cell) {
  const SearchNode own = tree.node(cell);
  if (own.anchor() != Anchor::open_center) return false;
  const GridLayout& layout = tree.def().layout;
  const double length = follower_look_ahead * layout.cell_size;
  const Vec2 point =
      walker.position + unit_or(squad_of(walker).goal - walker.position, {}) * length;
  const SearchNode there = tree.node(layout.cell_at(point));
  if (there.anchor() != Anchor::open_center ||
      there.cost() + (follower_look_ahead - 1) * straight_cost > own.cost() ||
      !sees(disc_of(walker), point)) {
    return false;
  }
  walker.order->aim = point;
  walker.order->way_left = tree.length_to_root(own);
  return true;
}

// The squad's way leads to where the target was. A small search around it leads to where it is.
bool OrderStep::aim_near_target(const Walker& walker) {
  Squad& squad = squad_of(walker);
  SearchTree& tree = squad.near_target;
  const GridLayout& layout = squad.layout;
  if (norm(squad.goal - walker.position) > close_range * layout.cell_size) return false;
  if (tree.def().layout != layout ||
      layout.cell_at(tree.def().start) != layout.cell_at(squad.goal) ||
      state_.steps - squad.near_target_step > near_target_life) {
    squad.near_target_step = state_.steps;
    std::int64_t work = near_target_work;
    start_near(tree, layout, {squad.goal, layout.radius, layout.blocked_by}, squad.goal, 0);
    tree.grow(grid_for(layout), work, on_known_ground, [](Cell, SearchNode) { return false; });
    tree.close();
    work_ -= near_target_work - work;
  }
  const std::optional<Cell> cell = entry_cell(layout, disc_of(walker), &tree);
  return cell && aim_along(walker, tree, *cell);
}

// Each unit of a squad walks beside the way, so that they do not all make for one corner.
void OrderStep::keep_to_lane(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Vec2 ahead = order.aim - walker.position;
  // It always gets nearer to the point on the way too.
  const double widest = norm(ahead) / 2;
  Disc beside = disc_of(walker);
  for (double lane = clamp(order.lane, -widest, widest); abs(lane) > walker.radius; lane /= 2) {
    beside.center = order.aim + perpendicular(unit_or(ahead, {})) * lane;
    if (fits(beside) && sees(beside, order.aim) && sees(disc_of(walker), beside.center)) {
      order.aim = beside.center;
      return;
    }
  }
}

// A search that is still running knows better where a target is, as far as it has come.
const SearchTree& OrderStep::newest_way(const Walker& walker) const {
  Squad& squad = squad_of(walker);
  const SearchTree& next = squad.next_way();
  return squad.target && squad.is_searching &&
                 next.node(next.def().layout.cell_at(walker.position)).is_settled()
             ? next
             : squad.way();
}

bool OrderStep::aim_along_way(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  const SearchTree& tree = newest_way(walker);
  if (tree.roots().empty()) return false;
  // A follower's own cell has the shortest way. Others keep to one path, to have a lane beside it.
  const bool had_cursor = std::exchange(order.has_cursor, false);
  std::optional<Cell> cell;
  if (had_cursor && !squad.target) cell = aim_along(walker, tree, order.cursor);
  if (!cell) {
    const std::optional<Cell> own = entry_cell(tree.def().layout, disc_of(walker), &tree);
    if (own && squad.target && cuts_across(walker, tree, *own)) return true;
    if (own) cell = aim_along(walker, tree, *own);
  }
  if (!cell && had_cursor && squad.target) cell = aim_along(walker, tree, order.cursor);
  if (!cell) return false;
  order.cursor = *cell;
  order.has_cursor = true;
  if (!squad.target) keep_to_lane(walker);
  return true;
}

// A short search from the unit: to its place, or else back to its squad's way.
bool OrderStep::aim_by_search(const Walker& walker, bool to_place) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  const GridLayout& layout = to_place ? squad.layout : squad.way().def().layout;
  SearchTree& tree = orders_.search_;
  const Disc place = {order.place, walker.radius, layout.blocked_by};
  if (to_place && !fits(place)) return false;
  if (!start_near(tree, layout, disc_of(walker), order.place, to_place ? 1 : 0)) return false;
  const auto is_on_way = [&](Cell cell) {
    const SearchNode node = squad.way().node(cell);
    // Further on than the unit had come, so that it gets round a new wall.
    return node.is_settled() &&
           squad.way().length_to_root(node) < order.way_left - 2 * layout.cell_size;
  };
  const std::int64_t allowed =
      own_search_work + static_cast<std::int64_t>(square(squad.depth / layout.cell_size));
  std::int64_t work = allowed;
  Cell end;
  const bool found =
      tree.grow(grid_for(layout), work, on_known_ground, [&](Cell cell, SearchNode node) {
        end = cell;
        const Vec2 position = tree.position(cell, node);
        return to_place
                   ? norm(position - order.place) < 2.5 * layout.cell_size && sees(place, position)
                   : is_on_way(cell);
      });
  work_ -= allowed - work;
  if (!found) return false;
  const double length = tree.length_to_root(tree.node(end));
  Array<Cell>& cells = orders_.cells_;
  cells.assign(1, end);
  while (!tree.node(cells.back()).is_root())
    cells.push_back(tree.node(cells.back()).parent_of(cells.back()));
  std::reverse(cells.begin(), cells.end());
  cells.resize(std::min(cells.size(), look_ahead));
  if (!furthest_in_sight(walker, tree)) return false;
  if (to_place) {
    order.way_left = length;
  } else {
    order.cursor = end;
    order.has_cursor = true;
  }
  return true;
}

Steering OrderStep::find_aim(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  const double cell = squad.layout.cell_size;
  if (sees_destination(walker)) return Steering::direct;
  if (squad.target && aim_near_target(walker)) return Steering::nearby;

  const bool was_routed = order.steering == Steering::routed && !squad.way().roots().empty();
  const bool is_close =
      was_routed ? order.way_left < squad.depth + 8 * cell
                 : norm(order.place - walker.position) < squad.extent + close_range * cell;
  const bool may_search = order.steering != Steering::lost;
  if (!squad.target && is_close && may_search && aim_by_search(walker, true))
    return Steering::nearby;
  if (!aim_along_way(walker)) {
    return was_routed && aim_by_search(walker, false) ? Steering::routed : Steering::lost;
  }
  return squad.way().node(order.cursor).is_root() ? aim_at_end_of_way(walker) : Steering::routed;
}

// The unit sees the root of its squad's way.
Steering OrderStep::aim_at_end_of_way(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  // One whose place has been built over needs another now: the rest of its squad stand on the root.
  const bool has_lost_place = !squad.target && squad.searches_behind == 0 &&
                              order.place != order.center &&
                              !fits({order.place, walker.radius, squad.layout.blocked_by});
  if (order.way_left > squad.layout.cell_size / 2 && !has_lost_place) return Steering::routed;
  if (squad.searches_behind > 0) return Steering::lost;
  // The way ends here. A follower is as near as it can get, until the target or the walls change.
  if (squad.target && squad.way().def().start == squad.searched_goal) return Steering::routed;
  if (squad.way().def().start != squad.searched_goal && !order.is_cut_off) return Steering::lost;
  // Walls have covered its place, or cut it off.
  order.place = order.aim;
  return Steering::direct;
}

void OrderStep::watch_progress(const Walker& walker) {
  UnitOrder& order = *walker.order;
  if (order.least_left >= 0 && order.way_left > order.least_left - walker.radius) return;
  if (order.least_left >= 0) {
    order.stalled = 0;
    Squad& squad = squad_of(walker);
    if (!is_at_formation(squad, order, walker.position)) squad.stalled = 0;
  }
  order.least_left = order.way_left;
}

// A follower's progress counts only while its target and its way stay as they are.
void OrderStep::watch_follower(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const Squad& squad = squad_of(walker);
  if (order.steering == Steering::direct) order.way_left = norm(squad.goal - walker.position);
  if (order.center != squad.goal || order.least_left < 0 ||
      order.way_left < order.least_left - walker.radius ||
      order.way_left > order.least_left + longer_way * squad.layout.cell_size) {
    order.center = squad.goal;
    order.least_left = order.way_left;
    order.stalled = 0;
  }
}

void OrderStep::look(const Walker& walker) {
  UnitOrder& order = *walker.order;
  Squad& squad = squad_of(walker);
  const double cell = squad.layout.cell_size;
  const Steering before = order.steering;
  order.steering = find_aim(walker);
  if (order.steering != before && !squad.target) order.least_left = -1;
  if (order.steering == Steering::lost) {
    request_search(squad, SearchNeed::lost);
    // It sets off toward the goal while it waits, unless it has been on a way or faces a wall.
    const Vec2 ahead = unit_or((squad.target ? squad.goal : order.place) - walker.position, {});
    Disc next = disc_of(walker);
    next.center += ahead * (2 * cell);
    const bool goes =
        squad.way().roots().empty() && fits(next) && sees(disc_of(walker), next.center);
    order.aim = goes ? next.center : walker.position;
    order.until_look = cell;
    // Waiting for a search is no reason to give up.
    if (squad.way().roots().empty()) order.stalled = squad.stalled = 0;
    return;
  }
  const double to_aim = norm(order.aim - walker.position);
  order.until_look = clamp(to_aim / 2, shortest_leg * cell, longest_leg * cell);
  if (order.steering == Steering::direct) order.until_look = max(order.until_look, to_aim / 8);
  if (squad.target) return watch_follower(walker);
  if (order.steering != Steering::routed) {
    if (before == Steering::routed)
      squad.approach = unit_or(order.center - walker.position, squad.approach);
    if (to_aim < squad.extent + close_range * cell) {
      order.until_look = min(order.until_look, max(cell, 2 * walker.radius));
    }
    trade_places(walker);
  }
  if (order.steering == Steering::direct) {
    leave_taken_place(walker);
    order.aim = order.place;
    order.way_left = norm(order.place - walker.position);
  }
  watch_progress(walker);
}

std::int64_t OrderStep::pick_aims(double dt) {
  const Array<Walker>& walkers = orders_.walkers_;
  double cells = 0;
  for (std::size_t i = 0; i < state_.squads.size(); ++i) {
    const Orders::SquadView& view = orders_.views_[i];
    cells +=
        min(view.total_speed * dt / state_.squads[i].layout.cell_size, view.count * longest_leg);
  }
  const auto budget = static_cast<std::int64_t>(look_budget + cells * work_per_cell);
  work_ = budget;
  std::size_t i = state_.first_look % walkers.size();
  for (std::size_t count = 0; count < walkers.size() && work_ > 0; ++count) {
    const Walker& walker = walkers[i];
    if (walker.order->until_look <= 0 &&
        (squad_of(walker).target || squad_of(walker).has_formation))
      look(walker);
    if (++i == walkers.size()) i = 0;
  }
  state_.first_look = static_cast<std::uint32_t>(i);
  return budget - work_;
}

}  // namespace surefoot::detail
