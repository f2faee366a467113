#include "navigation/path_finder.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// A whole number like `cell_time`, so that sums are exact and equal ways tie.
constexpr double diagonal_time = 1448;

double least_time(Cell a, Cell b) {
  const double across = abs(static_cast<double>(a.column - b.column));
  const double down = abs(static_cast<double>(a.row - b.row));
  return cell_time * max(across, down) + (diagonal_time - cell_time) * min(across, down);
}

// The time that the straight way takes, or `never` if a wall is in it. It is asked a cell at a
// time, since a long slanted line has very wide bounds.
double straight_time(const Walls& walls, const WalkableGrid& ground, const IntegrationField& times,
                     Vec2 from, Vec2 to) {
  const FlowFieldDef& def = ground.def();
  const double cells = norm(to - from) / def.cell_size;
  const int parts = 1 + static_cast<int>(cells);
  double costs = 0;
  Vec2 at = from;
  for (int part = 1; part <= parts; ++part) {
    const Vec2 next = part == parts ? to : from + (to - from) * (static_cast<double>(part) / parts);
    if (!walls.is_open({at, def.radius, def.blocked_by}, next, Among::all)) return never;
    costs += times.cost(ground.index_of(ground.cell_at(ground.in_cells((at + next) * 0.5))));
    at = next;
  }
  return costs / parts * cells * cell_time;
}

}  // namespace

bool PathFinder::search(const WalkableGrid& ground, const IntegrationField& times,
                        std::uint32_t start, std::uint32_t end) {
  spent_.resize(ground.size(), never);
  came_by_.resize(ground.size());
  for (const std::uint32_t cell : reached_) spent_[cell] = never;
  reached_.clear();
  open_.clear();
  const Cell target = ground.cell_of(end);
  const auto reach = [&](std::uint32_t cell, double spent, int way) {
    if (spent >= spent_[cell]) return;
    if (spent_[cell] == never) reached_.push_back(cell);
    spent_[cell] = spent;
    came_by_[cell] = static_cast<std::uint8_t>(way);
    open_.push_back({spent + least_time(ground.cell_of(cell), target), spent, cell});
    std::push_heap(open_.begin(), open_.end());
  };
  reach(start, 0, 0);
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end());
    const Candidate best = open_.back();
    open_.pop_back();
    if (best.cell == end) return true;
    if (best.spent > spent_[best.cell]) continue;
    for (int way = 0; way < 8; ++way) {
      if (!ground.is_linked(best.cell, way)) continue;
      const std::uint32_t next = ground.neighbour(best.cell, way);
      reach(next, best.spent + (way % 2 == 0 ? cell_time : diagonal_time) * times.cost(next), way);
    }
  }
  return false;
}

std::size_t PathFinder::find(const Walls& walls, const WalkableGrid& ground,
                             const IntegrationField& times, Vec2 from, Vec2 to,
                             std::span<Vec2> waypoints) {
  const FlowFieldDef& def = ground.def();
  // A point where a unit fits is joined to ground that it can walk to; any other to the nearest.
  const auto joined = [&](Vec2 point) {
    const Disc disc = {point, def.radius, def.blocked_by};
    const double clearance = walls.clearance(point, def.radius, def.blocked_by, Among::all);
    if (clearance < def.radius - 2 * wall_tolerance(disc)) return WalkableGrid::nowhere;
    return ground.nearest_open(point, ground.goal_search(),
                               [&](Vec2 place) { return walls.is_open(disc, place, Among::all); });
  };
  std::uint32_t start = joined(from);
  std::uint32_t end = joined(to);
  const bool ends_on_target = end != WalkableGrid::nowhere;
  if (start == WalkableGrid::nowhere) start = ground.nearest_open(from, ground.goal_search());
  if (!ends_on_target) end = ground.nearest_open(to, ground.goal_search());
  if (start == WalkableGrid::nowhere || end == WalkableGrid::nowhere) return 0;
  if (!search(ground, times, start, end)) return 0;

  stops_.clear();
  if (ends_on_target) stops_.push_back({to, spent_[end] + cell_time});
  for (std::uint32_t cell = end;; cell = ground.neighbour(cell, came_by_[cell] + 4)) {
    stops_.push_back({ground.place(cell), spent_[cell]});
    if (cell == start) break;
  }
  stops_.push_back({from, -cell_time});
  std::reverse(stops_.begin(), stops_.end());

  std::size_t count = 0;
  for (std::size_t at = 0; at + 1 < stops_.size(); ++count) {
    const auto can_skip_to = [&](std::size_t stop) {
      return straight_time(walls, ground, times, stops_[at].place, stops_[stop].place) <=
             stops_[stop].spent - stops_[at].spent + cell_time;
    };
    // Strides double while the way is clear, and halve when it is not.
    std::size_t furthest = at + 1;
    for (std::size_t stride = 1; stride > 0 && furthest + 1 < stops_.size();) {
      const std::size_t stop = std::min(furthest + stride, stops_.size() - 1);
      const bool clear = can_skip_to(stop);
      stride = clear ? stride * 2 : (stop - furthest) / 2;
      if (clear) furthest = stop;
    }
    at = furthest;
    if (count < waypoints.size()) waypoints[count] = stops_[at].place;
  }
  return count;
}

}  // namespace surefoot::detail
