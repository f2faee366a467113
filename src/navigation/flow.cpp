#include "navigation/flow.hpp"

#include "base/sort.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::detail {
namespace {

// How far outside the field a unit is still led back into it, in cells.
constexpr double fringe = 2;

// Headings further apart than this cosine are not blended: they pass an obstacle on different
// sides.
constexpr double blend_cosine = 0.7;
// A point within this many cells of a link is on it. No wall of whole cells is that near, and a
// unit that moves less than twice as far in a step cannot pass a turn unseen.
constexpr double link_reach = 0.45;
// The sine of 20 degrees: the most that a unit turns toward its link where it could go straight on.
constexpr double max_lean = 0.34;
// The smallest unit that a field leads, as a fraction of the field's radius.
constexpr double smallest_unit = 0.6;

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

// Whether a point's cell is free of walls, and those that a heading may take it into next.
bool is_empty_ahead(const WalkableGrid& grid, Vec2 point, Vec2 heading) {
  const auto sign = [](double value) { return value == 0 ? 0 : value > 0 ? 1 : -1; };
  const Cell own = grid.cell_at(grid.in_cells(point));
  const Cell next = {own.column + sign(heading.x), own.row + sign(heading.y)};
  return grid.is_empty(grid.index_of(own)) && grid.is_empty(grid.index_of(next)) &&
         grid.is_empty(grid.index_of({own.column, next.row})) &&
         grid.is_empty(grid.index_of({next.column, own.row}));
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
  // A crowd may press a unit over the edge of a field that no wall bounds. This leads it back.
  if (!grid.covers(grid.in_cells(point))) {
    const Box2 inner = inflated(grid.def().region, -grid.def().cell_size / 4);
    const Vec2 nearest = min(max(point, inner.min), inner.max);
    const bool leads_back = norm(nearest - point) < fringe * grid.def().cell_size &&
                            integration.time(cell_under(nearest, 0.999)) != never;
    return leads_back ? unit_or(nearest - point, {}) : Vec2{};
  }
  // A unit in a sharp corner may be some way from any cell's anchor.
  const std::uint32_t cell = cell_under(point, 2.5);
  if (integration.time(cell) == never) return {};
  if (integration.time(cell) == 0) return unit_or(goal_of(cell) - point, {});
  // A game cannot tell that a unit is at a substitute goal, so the field itself stops it.
  if (integration.time(cell) == substitute_time)
    return is_at_substitute(point, cell) ? Vec2{} : unit_or(grid.position(cell) - point, {});
  // The straight line from a goal's own cell to the goal may clip another cell, whose heading must
  // not send the unit back.
  if (integration.time(cell) < 1.5 * cell_time) {
    const std::uint32_t next = grid.neighbour(cell, nearest_direction(integration.heading(cell)));
    if (integration.time(next) == 0 && norm(goal_of(next) - point) < grid.def().cell_size) {
      return unit_or(goal_of(next) - point, {});
    }
  }
  if (is_heading_clear(point, cell)) return heading_in_the_open(point, cell);
  return heading_along(link_to_follow(point, cell), point);
}

// Within half a cell of its anchor, and as near to a goal to within a quarter. A narrower place
// could lie empty between two units of a horde, which would then never settle.
bool Flow::is_at_substitute(Vec2 point, std::uint32_t cell) const {
  const Vec2 anchor = grid.position(cell);
  if (norm(point - anchor) > grid.def().cell_size / 2) return false;
  double from_point = infinity, from_anchor = infinity;
  for (const Vec2 goal : goals_) {
    from_point = min(from_point, norm_squared(goal - point));
    from_anchor = min(from_anchor, norm_squared(goal - anchor));
  }
  return goals_.empty() || abs(sqrt(from_point) - sqrt(from_anchor)) <= grid.def().cell_size / 4;
}

// A cell's heading takes every anchor to be at a centre, and is clear of walls only from there.
bool Flow::is_heading_clear(Vec2 point, std::uint32_t cell) const {
  if (grid.anchor(cell) == Anchor::open_center && grid.links(cell) == 0xff) {
    return !has_anchors_on_border(grid, cell);
  }
  if (!grid.is_centered(cell)) return false;
  for (int dir = 0; dir < 8; ++dir) {
    if (grid.anchor(grid.neighbour(cell, dir)) > Anchor::center) return false;
  }
  const Vec2 heading = integration.heading(cell);
  const int dir = nearest_direction(heading);
  const double aside = cross(heading, point - grid.position(cell)) / grid.def().cell_size;
  return abs(aside) < 0.75 && grid.is_linked(cell, aside > 0 ? dir + 1 : dir + 7);
}

Flow::Link Flow::link_from(std::uint32_t cell, Vec2 point) const {
  const std::uint32_t next = grid.neighbour(cell, nearest_direction(integration.heading(cell)));
  const Vec2 start = grid.position(cell);
  const Vec2 way = grid.position(next) - start;
  const double length = norm(way);
  const Vec2 along = length > 0 ? way / length : Vec2{};
  const double gone = dot(point - start, along);
  return {cell, next, along, start - point + along * clamp(gone, 0, length), gone >= length};
}

// The earliest link that a point is on, or else the nearest. A unit gets nearer to the links until
// it is on one, and stays on that until it is on an earlier one, so it cannot go round in circles.
Flow::Link Flow::link_to_follow(Vec2 point, std::uint32_t cell) const {
  const double on_link = square(link_reach * grid.def().cell_size);
  const auto rank = [&](std::uint32_t from, Vec2 offset) {
    return std::tuple(max(norm_squared(offset), on_link), integration.time(from), from);
  };
  Link best = link_from(cell, point);
  for (int dir = 0; dir < 8; ++dir) {
    const std::uint32_t next = grid.neighbour(cell, dir);
    const auto to_beat = rank(best.from, best.offset);
    if (integration.heading(next) == Vec2{} || to_beat < rank(next, {})) continue;
    const Link link = link_from(next, point);
    const bool in_sight =
        grid.is_linked(cell, dir) || norm_squared(link.offset) < square(grid.def().radius);
    if (in_sight && !link.is_passed && rank(next, link.offset) < to_beat) best = link;
  }
  return best;
}

// Along a link, and toward it by enough that a wall which the unit meets slides it nearer still.
Vec2 Flow::heading_along(const Link& link, Vec2 point) const {
  if (integration.heading(link.to) == Vec2{}) {
    return unit_or(grid.position(link.to) - point, link.along);
  }
  const double cell_size = grid.def().cell_size;
  const double gap = norm(link.offset);
  double sine = min(gap / cell_size, max_lean);
  if (!is_empty_ahead(grid, point, link.along)) {
    // No wall is nearer than `room` to the link: one that is not of whole cells needs cells no
    // larger than a unit. A wall that is nearer to the link than the unit is pushes it outward, by
    // a sine of that difference over its radius. The turn starts early, to be more than that.
    const double room = max(grid.def().radius, cell_size / 2);
    sine = min(sine + max(gap / room - 0.8, 0) / smallest_unit, 1);
  }
  return unit_or(link.along * sqrt(1 - square(sine)) + unit_or(link.offset, {}) * sine, link.along);
}

// Where two ways part, a cell's heading may lean into a neighbour that takes the other way. A unit
// that another one deflects would cross between the two for ever, so it makes for the middle of
// the cell ahead instead.
Vec2 Flow::heading_in_the_open(Vec2 point, std::uint32_t cell) const {
  // Only if a heading is less than diagonal is the cell straight ahead sure to be nearer the goal.
  constexpr double almost_diagonal = 0.7;
  const Vec2 own = integration.heading(cell);
  const bool is_along_x = abs(own.x) > abs(own.y);
  const double lean = is_along_x ? own.y : own.x;
  const std::uint32_t beside = grid.neighbour(cell, (is_along_x ? 2 : 0) + (lean > 0 ? 0 : 4));
  if (lean != 0 && abs(lean) < almost_diagonal && dot(integration.heading(beside), own) < 0) {
    const int ahead = is_along_x ? (own.x > 0 ? 0 : 4) : (own.y > 0 ? 2 : 6);
    return unit_or(grid.position(grid.neighbour(cell, ahead)) - point, own);
  }
  return blended_heading(point, own);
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
  // Just short of the next cell, so that the middle of a solid tile is nowhere. A unit that is
  // wider than a cell can be further than that from any anchor, in the corner of a room.
  const bool may_be_far = 2 * grid.def().radius > grid.def().cell_size &&
                          grid.covers(grid.in_cells(point)) && is_empty_ahead(grid, point, {});
  const std::uint32_t cell = cell_under(point, may_be_far ? 1.5 : 0.999);
  if (integration.time(cell) >= substitute_time) return std::nullopt;
  const double ahead =
      dot(point - grid.position(cell), integration.heading(cell)) * integration.cost(cell);
  return max(integration.time(cell) / cell_time * grid.def().cell_size - ahead, 0);
}

}  // namespace surefoot::detail
