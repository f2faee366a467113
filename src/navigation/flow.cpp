#include "navigation/flow.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::detail {
namespace {

// Headings further apart than this cosine are not blended: they go round different sides.
constexpr double blend_cosine = 0.7;

// The way that is nearest to a heading.
int way_of(Vec2 heading) {
  int best = 0;
  double most = 0;
  for (int way = 0; way < 4; ++way) {
    const double along = (heading.x * ways[way].column + heading.y * ways[way].row) *
                         (way % 2 == 0 ? 1 : 0.7071067811865476);
    if (abs(along) <= most) continue;
    most = abs(along);
    best = along > 0 ? way : way + 4;
  }
  return best;
}

// Whether the cells before it have their places on its sides or its corner.
bool has_places_on_rim(const WalkableGrid& ground, std::uint32_t cell) {
  return ground.spot(ground.neighbour(cell, 4)) > Spot::center ||
         ground.spot(ground.neighbour(cell, 5)) > Spot::center ||
         ground.spot(ground.neighbour(cell, 6)) > Spot::center;
}

}  // namespace

Flow::Flow(const Bodies<2>& bodies, const FlowFieldDef& def, std::int32_t columns,
           std::int32_t rows)
    : ground(def, columns, rows),
      times(ground.size()),
      seen_revision_(bodies.changes().revision()) {
  ground.survey(bodies, def.region, [](std::uint32_t) {});
}

void Flow::set_goals(std::span<const Vec2> goals, double reach) {
  if (reach == goal_reach_ &&
      std::equal(goals.begin(), goals.end(), goals_.begin(), goals_.end())) {
    return;
  }
  goals_.assign(goals.begin(), goals.end());
  goal_reach_ = reach;
  goals_changed_ = true;
}

void Flow::set_cost(const Box2& area, std::uint8_t cost) {
  ground.each_cell(area, [&](Cell cell) {
    const Vec2 center = ground.place(cell, Spot::center);
    if (intersects(area, {center, center})) times.set_cost(ground.index_of(cell), cost);
  });
}

void Flow::update(const Bodies<2>& bodies) {
  bool ground_changed = false;
  const auto survey = [&](const Box2& region) {
    ground.survey(bodies, region, [&](std::uint32_t cell) {
      times.doubt(cell);
      ground_changed = true;
    });
  };
  // Many large changes cost less as one look at everything.
  const auto area = [this](const Box2& box) {
    const Vec2 size = min(box.max, ground.reach().max) - max(box.min, ground.reach().min);
    return max(size.x, 0) * max(size.y, 0);
  };
  double changed_area = 0;
  const auto each_change = [&](const auto& visit) {
    return bodies.changes().visit_since(seen_revision_, ground.def().blocked_by,
                                        [&](const auto& change) { visit(change.region); });
  };
  if (each_change([&](const Box2& region) { changed_area += area(region); }) &&
      changed_area < area(ground.reach())) {
    each_change(survey);
  } else {
    survey(ground.def().region);
  }
  seen_revision_ = bodies.changes().revision();
  if (ground_changed || goals_changed_) find_arrivals();
  goals_changed_ = false;
  times.settle(ground);
}

void Flow::find_arrivals() {
  const std::size_t old_count = arrivals_.size();
  for (const Vec2 goal : goals_) {
    std::uint32_t nearest = cell_under(goal, 1);
    if (nearest == WalkableGrid::nowhere) nearest = ground.nearest_open(goal, ground.goal_search());
    if (nearest != WalkableGrid::nowhere) arrivals_.push_back({nearest, goal});
    ground.each_cell(
        inflated(Box2{goal, goal}, goal_reach_ + ground.def().cell_size), [&](Cell at) {
          const std::uint32_t cell = ground.index_of(at);
          if (ground.spot(cell) != Spot::none && norm(ground.place(cell) - goal) <= goal_reach_) {
            arrivals_.push_back({cell, goal});
          }
        });
  }
  const auto old_end = arrivals_.begin() + static_cast<std::ptrdiff_t>(old_count);
  const auto rank = [this](const Arrival& arrival) {
    return std::tuple(arrival.cell, norm_squared(ground.place(arrival.cell) - arrival.goal),
                      arrival.goal.x, arrival.goal.y);
  };
  std::sort(old_end, arrivals_.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });

  const bool any_kept = std::any_of(old_end, arrivals_.end(),
                                    [&](const Arrival& now) { return times.time(now.cell) == 0; });
  for (std::size_t i = 0; i < old_count; ++i) times.set_goal(arrivals_[i].cell, false);
  if (!any_kept) times.clear();
  arrivals_.erase(arrivals_.begin(), old_end);
  arrivals_.erase(std::unique(arrivals_.begin(), arrivals_.end(),
                              [](auto& a, auto& b) { return a.cell == b.cell; }),
                  arrivals_.end());
  for (const Arrival& arrival : arrivals_) times.set_goal(arrival.cell, true);
}

Vec2 Flow::goal_of(std::uint32_t cell) const {
  return std::partition_point(arrivals_.begin(), arrivals_.end(),
                              [cell](const Arrival& arrival) { return arrival.cell < cell; })
      ->goal;
}

// The cell that speaks for a point: the nearest open one within `search` cells.
std::uint32_t Flow::cell_under(Vec2 point, double search) const {
  const Vec2 at = ground.in_cells(point);
  if (!ground.covers(at)) return WalkableGrid::nowhere;
  const Cell own = ground.cell_at(at);
  const std::uint32_t cell = ground.index_of(own);
  // No wall can pass between two discs that overlap and are both clear of walls.
  const bool in_sight =
      ground.spot(cell) == Spot::roomy_center ||
      (ground.spot(cell) == Spot::center &&
       norm_squared(point - ground.place(own, Spot::center)) < square(2 * ground.def().radius));
  if (in_sight && !has_places_on_rim(ground, cell)) {
    return cell;
  }
  return ground.nearest_open(point, search * ground.def().cell_size);
}

Vec2 Flow::direction(Vec2 point) const {
  // A unit in a sharp corner may be some way from any cell's place.
  const std::uint32_t cell = cell_under(point, 2.5);
  if (times.time(cell) == never) return {};
  if (times.time(cell) == 0) return unit_or(goal_of(cell) - point, {});
  // The straight way from a goal's own cell may clip another, which must not send the unit back.
  if (times.time(cell) < 1.5 * cell_time) {
    const std::uint32_t next = ground.neighbour(cell, way_of(times.heading(cell)));
    if (times.time(next) == 0 && norm(goal_of(next) - point) < ground.def().cell_size) {
      return unit_or(goal_of(next) - point, {});
    }
  }
  // Where places are off centre, the way between two may pass nearer to a third that points back.
  // Making for the earliest place in sight leads on regardless.
  if (ground.spot(cell) != Spot::roomy_center || has_places_on_rim(ground, cell)) {
    std::uint32_t earliest = cell;
    bool uneven = !ground.is_centered(cell);
    for (int way = 0; way < 8; ++way)
      uneven = uneven || ground.spot(ground.neighbour(cell, way)) > Spot::center;
    for (int way = 0; uneven && way < 8; ++way) {
      const std::uint32_t next = ground.neighbour(cell, way);
      if (times.time(next) < times.time(earliest) &&
          norm(ground.place(next) - point) < 2 * ground.def().radius) {
        earliest = next;
      }
    }
    if (earliest != cell) return unit_or(ground.place(earliest) - point, {});
  }
  if (ground.spot(cell) != Spot::roomy_center || ground.links(cell) != 0xff) {
    if (const std::optional<Vec2> heading = heading_past_walls(point, cell)) return *heading;
  }
  return blended_heading(point, times.heading(cell));
}

// A cell's heading is clear from the cell's own place. A unit that is off that line, on a side
// where a wall lies ahead, makes for the line first.
std::optional<Vec2> Flow::heading_past_walls(Vec2 point, std::uint32_t cell) const {
  Vec2 heading = times.heading(cell);
  const int way = way_of(heading);
  const Vec2 place = ground.place(cell);
  const std::uint32_t next = ground.neighbour(cell, way);
  const bool narrow = !ground.is_centered(cell) || !ground.is_centered(next);
  if (narrow) heading = unit_or(ground.place(next) - place, heading);
  const double aside = cross(heading, point - place) / ground.def().cell_size;
  if (!narrow && abs(aside) < 0.75 && ground.is_linked(cell, aside > 0 ? way + 1 : way + 7)) {
    return std::nullopt;
  }
  return unit_or(
      heading * max((narrow ? 0.5 : 0.8) - abs(aside), 0) - perpendicular(heading) * aside,
      heading);
}

Vec2 Flow::blended_heading(Vec2 point, Vec2 own) const {
  // From the centre of the border's first cell, so that it is not negative.
  const Vec2 at = ground.in_cells(point) + splat<2>(0.5);
  const Cell next = {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
  const Vec2 share = {at.x - next.column, at.y - next.row};
  const auto heading_of = [&](std::int32_t left, std::int32_t up) {
    const Vec2 heading = times.heading(ground.index_of({next.column - left, next.row - up}));
    return dot(heading, own) > blend_cosine ? heading : own;
  };
  const Vec2 upper = heading_of(1, 1) * (1 - share.x) + heading_of(0, 1) * share.x;
  const Vec2 lower = heading_of(1, 0) * (1 - share.x) + heading_of(0, 0) * share.x;
  return unit_or(upper * (1 - share.y) + lower * share.y, own);
}

std::optional<double> Flow::distance(Vec2 point) const {
  // Just short of the next cell, so that the middle of a solid tile is nowhere.
  const std::uint32_t cell = cell_under(point, 0.999);
  if (times.time(cell) == never) return std::nullopt;
  const double ahead = dot(point - ground.place(cell), times.heading(cell)) * times.cost(cell);
  return max(times.time(cell) / cell_time * ground.def().cell_size - ahead, 0);
}

}  // namespace surefoot::detail
