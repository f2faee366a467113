// Finds the units that a query of the world, a watcher of events or a character may meet.
#include "crowd/crowd.hpp"

namespace surefoot::detail {
namespace {

// A long way is searched in stretches of at least this many of the smallest cells, so that a search
// ends soon after its first hit; and in at most this many stretches.
constexpr double cells_in_a_stretch = 4;
constexpr double max_stretches = 256;

UnitCircle<2> circle_at(const Units& units, std::uint32_t dense) {
  const UnitSlot& slot = units.slots[units.slot[dense]];
  return {units.id_at(dense), units.position(dense), units.radius(dense), slot.layers,
          units.user_data_in(units.slot[dense])};
}

// A temporary body that represents one unit after another.
class UnitAsBody {
 public:
  UnitAsBody(const Units& units, std::uint32_t mask) : units_(units), mask_(mask) {}

  // Null if the entry has no unit, or none in the mask.
  const Body<2>* at(std::uint32_t dense) {
    if (units_.slot[dense] == Units::none) return nullptr;
    if ((units_.slots[units_.slot[dense]].layers & mask_) == 0) return nullptr;
    represent(circle_at(units_, dense), body_);
    return &body_;
  }

 private:
  const Units& units_;
  std::uint32_t mask_;
  Body<2> body_;
};

struct Interval {
  double from, to;
};

// The part of the way from `start` along `direction`, up to `distance`, that is in `box`.
Interval way_through(const Box2& box, Vec2 start, Vec2 direction, double distance) {
  Interval way = {0, distance};
  for (int axis = 0; axis < 2; ++axis) {
    const double low = box.min[axis] - start[axis];
    const double high = box.max[axis] - start[axis];
    if (direction[axis] != 0) {
      way.from = max(way.from, (direction[axis] > 0 ? low : high) / direction[axis]);
      way.to = min(way.to, (direction[axis] > 0 ? high : low) / direction[axis]);
    } else if (low > 0 || high < 0) {
      way.to = -1;
    }
  }
  return way;
}

double smallest_cell(const Units& units) {
  return units.tiers().empty() ? max_coordinate
                               : subcells_per_cell / units.tiers().front().subcells_per_unit;
}

// Room for the tolerance of the exact tests.
double slack_for(const Box2& box, const Box2& crowd) {
  return 4 * touching_tolerance(longest_side(crowd), max(magnitude(box), magnitude(crowd)));
}

}  // namespace

BodyInfo<2> Crowd::info(BodyId id) const {
  const std::uint32_t dense = units.dense_index_of(id);
  const UnitDef def = units.def_at(dense);
  return {{.pose = {def.position}, .layers = def.layers, .user_data = def.user_data},
          Circle{{}, def.radius},
          velocity(dense)};
}

std::optional<UnitCircle<2>> Crowd::circle(BodyId id) const {
  const std::uint32_t dense = units.dense_index_of(id);
  return dense != Units::none ? std::optional(circle_at(units, dense)) : std::nullopt;
}

bool Crowd::visit_circles(const Box2& region, FunctionRef<bool(const UnitCircle<2>&)> visit) const {
  bool goes_on = true;
  units.visit_near(region, character_contact_fraction, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t dense = begin; dense < end && goes_on; ++dense) {
      const Vec2 at = units.position(dense);
      const double reach = units.radius(dense) * (1 + character_contact_fraction);
      if (intersects(region, inflated(Box2{at, at}, reach)) && units.slot[dense] != Units::none) {
        goes_on = visit(circle_at(units, dense));
      }
    }
  });
  return goes_on;
}

void Crowd::copy_positions(Array<Vec2>& positions) const {
  positions.assign(units.links.size(), {});
  for (std::uint32_t dense = 0; dense < units.end(); ++dense) {
    if (units.slot[dense] != Units::none) positions[units.slot[dense]] = units.position(dense);
  }
}

void Crowd::visit_moved(std::span<const Vec2> positions,
                        FunctionRef<double(const UnitCircle<2>&, double)> visit) const {
  double least = 0;
  for (std::uint32_t dense = 0; dense < units.end(); ++dense) {
    if (units.slot[dense] >= positions.size()) continue;
    const double distance = largest(abs(units.position(dense) - positions[units.slot[dense]]));
    if (distance > least) least = visit(circle_at(units, dense), distance);
  }
}

bool Crowd::traverse(const Box2& box, Vec2 direction, double distance, std::uint32_t mask,
                     Visitor visit) const {
  if ((mask & layers_) == 0 || units.count() == 0) return true;
  const Vec2 start = center(box);
  const Vec2 half = half_size(box) + splat<2>(slack_for(box, bounds_));
  const Interval way = direction == Vec2{} ? Interval{0, 0}
                                           : way_through({bounds_.min - half, bounds_.max + half},
                                                         start, direction, distance);
  if (way.from > way.to) return true;
  const double stretch = max(max(smallest_cell(units) * cells_in_a_stretch, 2 * largest(half)),
                             (way.to - way.from) / max_stretches);
  const double half_width = abs(direction.y) * half.x + abs(direction.x) * half.y;

  UnitAsBody as_body(units, mask);
  double from = way.from;
  for (int i = 1; from <= min(way.to, distance); ++i) {
    const double next = way.from + i * stretch;
    const Box2 region = swept(translated(Box2{-half, half}, start + direction * from),
                              direction * (min(next, way.to) - from));
    units.visit_near(region, 0, [&](std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t dense = begin; dense < end && distance >= 0; ++dense) {
        const Vec2 offset = units.position(dense) - start;
        const double radius = units.radius(dense);
        if (abs(cross(direction, offset)) > half_width + radius) continue;
        // A unit belongs to the stretch in which the box first meets its bounds.
        const Vec2 reach = half + splat<2>(radius);
        const Interval met = way_through({-reach, reach}, -offset, direction, distance);
        const double first = clamp(met.from, way.from, way.to);
        if (met.from > met.to || first < from || first >= next) continue;
        if (const Body<2>* body = as_body.at(dense)) distance = visit(*body);
      }
    });
    from = next;
  }
  return distance >= 0;
}

void Crowd::traverse_nearest_first(const Box2& box, double distance, std::uint32_t mask,
                                   Visitor visit) const {
  if ((mask & layers_) == 0 || units.count() == 0) return;
  const Box2 near = inflated(box, slack_for(box, bounds_));

  UnitAsBody as_body(units, mask);
  double searched = -infinity;
  double reach = gap_between(near, bounds_) + smallest_cell(units);
  for (; searched < distance; reach *= 2) {
    reach = min(reach, distance);
    const Box2 region = inflated(near, reach);
    if (encloses(region, bounds_)) reach = distance;
    units.visit_near(region, 0, [&](std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t dense = begin; dense < end; ++dense) {
        const Vec2 at = units.position(dense);
        const double gap = gap_between(near, {at, at}) - units.radius(dense);
        if (gap <= searched || gap > min(reach, distance)) continue;
        if (const Body<2>* body = as_body.at(dense)) distance = visit(*body);
      }
    });
    searched = reach;
  }
}

}  // namespace surefoot::detail
