#include "navigation/path_finder.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// An integer, like `cell_time`, so that sums are exact and equal paths tie.
constexpr double diagonal_time = 1448;

double min_time(Cell a, Cell b) {
  const double across = abs(static_cast<double>(a.column - b.column));
  const double down = abs(static_cast<double>(a.row - b.row));
  return cell_time * max(across, down) + (diagonal_time - cell_time) * min(across, down);
}

// The time that the straight line takes, or `never` if a wall is in the way. It is tested a cell at
// a time, since a long slanted line has very wide bounds.
double straight_time(const Walls& walls, const WalkableGrid& grid,
                     const IntegrationField& integration, Vec2 from, Vec2 to) {
  const FlowFieldDef& def = grid.def();
  const double cells = norm(to - from) / def.cell_size;
  const int parts = 1 + static_cast<int>(cells);
  double costs = 0;
  Vec2 at = from;
  for (int part = 1; part <= parts; ++part) {
    const Vec2 next = part == parts ? to : from + (to - from) * (static_cast<double>(part) / parts);
    if (!walls.is_open({at, def.radius, def.blocked_by}, next, WallSet::all)) return never;
    costs += integration.cost(grid.index_of(grid.cell_at(grid.in_cells((at + next) * 0.5))));
    at = next;
  }
  return costs / parts * cells * cell_time;
}

}  // namespace

bool PathFinder::search(const WalkableGrid& grid, const IntegrationField& integration,
                        std::uint32_t start, std::uint32_t end) {
  costs_so_far_.resize(grid.size(), never);
  came_by_.resize(grid.size());
  for (const std::uint32_t cell : reached_) costs_so_far_[cell] = never;
  reached_.clear();
  open_.clear();
  const Cell target = grid.cell_of(end);
  const auto reach = [&](std::uint32_t cell, double cost_so_far, int dir) {
    if (cost_so_far >= costs_so_far_[cell]) return;
    if (costs_so_far_[cell] == never) reached_.push_back(cell);
    costs_so_far_[cell] = cost_so_far;
    came_by_[cell] = static_cast<std::uint8_t>(dir);
    open_.push_back({cost_so_far + min_time(grid.cell_of(cell), target), cost_so_far, cell});
    std::push_heap(open_.begin(), open_.end());
  };
  reach(start, 0, 0);
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end());
    const Candidate best = open_.back();
    open_.pop_back();
    if (best.cell == end) return true;
    if (best.cost_so_far > costs_so_far_[best.cell]) continue;
    for (int dir = 0; dir < 8; ++dir) {
      if (!grid.is_linked(best.cell, dir)) continue;
      const std::uint32_t next = grid.neighbour(best.cell, dir);
      reach(next,
            best.cost_so_far + (dir % 2 == 0 ? cell_time : diagonal_time) * integration.cost(next),
            dir);
    }
  }
  return false;
}

std::size_t PathFinder::find(const Walls& walls, const WalkableGrid& grid,
                             const IntegrationField& integration, Vec2 from, Vec2 to,
                             std::span<Vec2> waypoints) {
  const FlowFieldDef& def = grid.def();
  // A point where a unit fits is joined to an anchor that it can walk to. Any other point is joined
  // to the nearest.
  const auto joined = [&](Vec2 point) {
    const Disc disc = {point, def.radius, def.blocked_by};
    const double clearance = walls.clearance(point, def.radius, def.blocked_by, WallSet::all);
    if (clearance < def.radius - 2 * wall_tolerance(disc)) return WalkableGrid::nowhere;
    return grid.nearest_open(point, grid.goal_search(), [&](Vec2 position) {
      return walls.is_open(disc, position, WallSet::all);
    });
  };
  std::uint32_t start = joined(from);
  std::uint32_t end = joined(to);
  const bool ends_on_target = end != WalkableGrid::nowhere;
  if (start == WalkableGrid::nowhere) start = grid.nearest_open(from, grid.goal_search());
  if (!ends_on_target) end = grid.nearest_open(to, grid.goal_search());
  if (start == WalkableGrid::nowhere || end == WalkableGrid::nowhere) return 0;
  if (!search(grid, integration, start, end)) return 0;

  path_.clear();
  if (ends_on_target) path_.push_back({to, costs_so_far_[end] + cell_time});
  for (std::uint32_t cell = end;; cell = grid.neighbour(cell, came_by_[cell] + 4)) {
    path_.push_back({grid.position(cell), costs_so_far_[cell]});
    if (cell == start) break;
  }
  path_.push_back({from, -cell_time});
  std::reverse(path_.begin(), path_.end());

  std::size_t count = 0;
  for (std::size_t at = 0; at + 1 < path_.size(); ++count) {
    const auto can_skip_to = [&](std::size_t target) {
      return straight_time(walls, grid, integration, path_[at].position, path_[target].position) <=
             path_[target].cost_so_far - path_[at].cost_so_far + cell_time;
    };
    // A galloping search: the skip doubles while the line is clear, and halves when it is not.
    std::size_t furthest = at + 1;
    for (std::size_t skip = 1; skip > 0 && furthest + 1 < path_.size();) {
      const std::size_t target = std::min(furthest + skip, path_.size() - 1);
      const bool clear = can_skip_to(target);
      skip = clear ? skip * 2 : (target - furthest) / 2;
      if (clear) furthest = target;
    }
    at = furthest;
    if (count < waypoints.size()) waypoints[count] = path_[at].position;
  }
  return count;
}

}  // namespace surefoot::detail
