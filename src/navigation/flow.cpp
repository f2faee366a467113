#include "navigation/flow.hpp"

#include "base/sort.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::detail {
namespace {

// Headings further apart than this cosine are not blended: they pass an obstacle on different
// sides.
constexpr double blend_cosine = 0.7;

// The one of the eight directions that is nearest to a heading.
int nearest_direction(Vec2 heading) {
  int best = 0;
  double most = 0;
  for (int dir = 0; dir < 4; ++dir) {
    const double along = (heading.x * directions[dir].column + heading.y * directions[dir].row) *
                         (dir % 2 == 0 ? 1 : 0.7071067811865476);
    if (abs(along) <= most) continue;
    most = abs(along);
    best = along > 0 ? dir : dir + 4;
  }
  return best;
}

// Whether a neighbour to the left or above has its anchor on this cell's border.
bool has_anchors_on_border(const WalkableGrid& grid, std::uint32_t cell) {
  return grid.anchor(grid.neighbour(cell, 4)) > Anchor::center ||
         grid.anchor(grid.neighbour(cell, 5)) > Anchor::center ||
         grid.anchor(grid.neighbour(cell, 6)) > Anchor::center;
}

}  // namespace

Flow::Flow(const Bodies<2>& bodies, const FlowFieldDef& def, std::int32_t columns,
           std::int32_t rows)
    : grid(def, columns, rows),
      integration(grid.size()),
      seen_revision_(bodies.changes().revision()) {
  grid.rasterize(bodies, def.region, [](std::uint32_t) {});
}

void Flow::set_goals(std::span<const Vec2> goals, double reach) {
  if (reach == goal_reach_ &&
      std::equal(goals.begin(), goals.end(), goals_.begin(), goals_.end())) {
    return;
  }
  goals_.assign(goals.begin(), goals.end());
  goal_reach_ = reach;
  goals_changed_ = true;
  substitutes_.set_goals(grid, goals);
}

void Flow::set_cost(const Box2& area, std::uint8_t cost) {
  grid.each_cell(area, [&](Cell cell) {
    const Vec2 center = grid.position(cell, Anchor::center);
    if (intersects(area, {center, center})) integration.set_cost(grid.index_of(cell), cost);
  });
}

void Flow::update(const Bodies<2>& bodies) {
  bool grid_changed = false;
  const auto rasterize = [&](const Box2& region) {
    grid.rasterize(bodies, region, [&](std::uint32_t cell) {
      integration.invalidate(cell);
      substitutes_.invalidate(cell);
      grid_changed = true;
    });
  };
  // If the changes cover more than the field, rasterizing all of it once is quicker.
  const auto area = [this](const Box2& box) {
    const Vec2 size = min(box.max, grid.reach().max) - max(box.min, grid.reach().min);
    return max(size.x, 0) * max(size.y, 0);
  };
  double changed_area = 0;
  const auto each_change = [&](const auto& visit) {
    return bodies.changes().visit_since(seen_revision_, grid.def().blocked_by,
                                        [&](const auto& change) { visit(change.region); });
  };
  if (each_change([&](const Box2& region) { changed_area += area(region); }) &&
      changed_area < area(grid.reach())) {
    each_change(rasterize);
  } else {
    rasterize(grid.def().region);
  }
  seen_revision_ = bodies.changes().revision();
  if (grid_changed || goals_changed_) find_goal_cells();
  goals_changed_ = false;
  integration.propagate(grid);
  substitutes_.update(grid, integration);
}

void Flow::find_goal_cells() {
  const std::size_t old_count = goal_cells_.size();
  for (const Vec2 goal : goals_) {
    std::uint32_t nearest = cell_under(goal, 1);
    if (nearest == WalkableGrid::nowhere) nearest = grid.nearest_open(goal, grid.goal_search());
    if (nearest != WalkableGrid::nowhere) goal_cells_.push_back({nearest, goal});
    grid.each_cell(inflated(Box2{goal, goal}, goal_reach_ + grid.def().cell_size), [&](Cell at) {
      const std::uint32_t cell = grid.index_of(at);
      if (grid.anchor(cell) != Anchor::none && norm(grid.position(cell) - goal) <= goal_reach_) {
        goal_cells_.push_back({cell, goal});
      }
    });
  }
  const auto old_end = goal_cells_.begin() + static_cast<std::ptrdiff_t>(old_count);
  const auto rank = [this](const GoalCell& goal_cell) {
    return std::tuple(goal_cell.cell, norm_squared(grid.position(goal_cell.cell) - goal_cell.goal),
                      goal_cell.goal.x, goal_cell.goal.y);
  };
  sort_items(old_end, goal_cells_.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });

  const bool any_kept = std::any_of(old_end, goal_cells_.end(), [&](const GoalCell& now) {
    return integration.time(now.cell) == 0;
  });
  for (std::size_t i = 0; i < old_count; ++i) {
    integration.set_goal(goal_cells_[i].cell, false);
    substitutes_.invalidate(goal_cells_[i].cell);
  }
  if (!any_kept && !goal_cells_.empty()) {
    integration.clear();
    substitutes_.invalidate_all();
  }
  goal_cells_.erase(goal_cells_.begin(), old_end);
  goal_cells_.erase(std::unique(goal_cells_.begin(), goal_cells_.end(),
                                [](auto& a, auto& b) { return a.cell == b.cell; }),
                    goal_cells_.end());
  for (const GoalCell& goal_cell : goal_cells_) integration.set_goal(goal_cell.cell, true);
}

Vec2 Flow::goal_of(std::uint32_t cell) const {
  return std::partition_point(goal_cells_.begin(), goal_cells_.end(),
                              [cell](const GoalCell& goal_cell) { return goal_cell.cell < cell; })
      ->goal;
}

// The cell whose values apply at a point: the nearest open one within `search` cells.
std::uint32_t Flow::cell_under(Vec2 point, double search) const {
  const Vec2 at = grid.in_cells(point);
  if (!grid.covers(at)) return WalkableGrid::nowhere;
  const Cell own = grid.cell_at(at);
  const std::uint32_t cell = grid.index_of(own);
  // No wall can pass between two discs that overlap and are both clear of walls.
  const bool in_sight =
      grid.anchor(cell) == Anchor::open_center ||
      (grid.anchor(cell) == Anchor::center &&
       norm_squared(point - grid.position(own, Anchor::center)) < square(2 * grid.def().radius));
  if (in_sight && !has_anchors_on_border(grid, cell)) {
    return cell;
  }
  return grid.nearest_open(point, search * grid.def().cell_size);
}

Vec2 Flow::direction(Vec2 point) const {
  // A unit in a sharp corner may be some way from any cell's anchor.
  const std::uint32_t cell = cell_under(point, 2.5);
  if (integration.time(cell) == never) return {};
  if (integration.time(cell) == 0) return unit_or(goal_of(cell) - point, {});
  // A game cannot tell that a unit is at a substitute goal, so the field itself stops it.
  if (integration.time(cell) == substitute_time) {
    const Vec2 offset = grid.position(cell) - point;
    return norm(offset) > grid.def().cell_size / 4 ? unit_or(offset, {}) : Vec2{};
  }
  // The straight line from a goal's own cell to the goal may clip another cell, whose heading must
  // not send the unit back.
  if (integration.time(cell) < 1.5 * cell_time) {
    const std::uint32_t next = grid.neighbour(cell, nearest_direction(integration.heading(cell)));
    if (integration.time(next) == 0 && norm(goal_of(next) - point) < grid.def().cell_size) {
      return unit_or(goal_of(next) - point, {});
    }
  }
  // Where anchors are off centre, the line between two may pass nearer to a third whose heading
  // points back. Heading for the visible anchor with the lowest time always makes progress.
  if (grid.anchor(cell) != Anchor::open_center || has_anchors_on_border(grid, cell)) {
    std::uint32_t earliest = cell;
    bool uneven = !grid.is_centered(cell);
    for (int dir = 0; dir < 8; ++dir)
      uneven = uneven || grid.anchor(grid.neighbour(cell, dir)) > Anchor::center;
    for (int dir = 0; uneven && dir < 8; ++dir) {
      const std::uint32_t next = grid.neighbour(cell, dir);
      if (integration.time(next) < integration.time(earliest) &&
          norm(grid.position(next) - point) < 2 * grid.def().radius) {
        earliest = next;
      }
    }
    if (earliest != cell) return unit_or(grid.position(earliest) - point, {});
  }
  if (grid.anchor(cell) != Anchor::open_center || grid.links(cell) != 0xff) {
    if (const std::optional<Vec2> heading = heading_past_walls(point, cell)) return *heading;
  }
  return blended_heading(point, integration.heading(cell));
}

// A cell's heading is clear of walls only from the cell's own anchor. A unit that is off that line,
// on a side where a wall lies ahead, steers back to the line first.
std::optional<Vec2> Flow::heading_past_walls(Vec2 point, std::uint32_t cell) const {
  Vec2 heading = integration.heading(cell);
  const int dir = nearest_direction(heading);
  const Vec2 position = grid.position(cell);
  const std::uint32_t next = grid.neighbour(cell, dir);
  const bool narrow = !grid.is_centered(cell) || !grid.is_centered(next);
  if (narrow) heading = unit_or(grid.position(next) - position, heading);
  const double aside = cross(heading, point - position) / grid.def().cell_size;
  if (!narrow && abs(aside) < 0.75 && grid.is_linked(cell, aside > 0 ? dir + 1 : dir + 7)) {
    return std::nullopt;
  }
  return unit_or(
      heading * max((narrow ? 0.5 : 0.8) - abs(aside), 0) - perpendicular(heading) * aside,
      heading);
}

Vec2 Flow::blended_heading(Vec2 point, Vec2 own) const {
  // From the centre of the border's first cell, so that it is not negative.
  const Vec2 at = grid.in_cells(point) + splat<2>(0.5);
  const Cell next = {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
  const Vec2 fraction = {at.x - next.column, at.y - next.row};
  const auto heading_of = [&](std::int32_t left, std::int32_t up) {
    const Vec2 heading = integration.heading(grid.index_of({next.column - left, next.row - up}));
    return dot(heading, own) > blend_cosine ? heading : own;
  };
  const Vec2 upper = heading_of(1, 1) * (1 - fraction.x) + heading_of(0, 1) * fraction.x;
  const Vec2 lower = heading_of(1, 0) * (1 - fraction.x) + heading_of(0, 0) * fraction.x;
  return unit_or(upper * (1 - fraction.y) + lower * fraction.y, own);
}

std::optional<double> Flow::distance(Vec2 point) const {
  // Just short of the next cell, so that the middle of a solid tile is nowhere.
  const std::uint32_t cell = cell_under(point, 0.999);
  if (integration.time(cell) >= substitute_time) return std::nullopt;
  const double ahead =
      dot(point - grid.position(cell), integration.heading(cell)) * integration.cost(cell);
  return max(integration.time(cell) / cell_time * grid.def().cell_size - ahead, 0);
}

}  // namespace surefoot::detail
