#include "crowd/unit_sweep.hpp"

#include "base/bounded_list.hpp"
#include "crowd/touched_walls.hpp"
#include "geometry/plane_solver.hpp"

namespace surefoot::detail {
namespace {

// Near units and walls, a way is made in parts of this many radii. After this many it is cut short.
constexpr double longest_part = 0.75;
constexpr int max_way_parts = 16'384;

// A way ends at a part that gains less than this fraction of its length.
constexpr double min_part_gain = 1e-3;

// A unit may overlap one that it shoves by this fraction of their two radii, which the springs then
// remove. Otherwise nothing could move in a packed crowd unless all of it did.
constexpr double shove_overlap = 0.08;

// Within this cosine, a move runs along a unit that it touches, whatever the rounding says.
constexpr double grazing_cosine = 1e-6;

// One part slides along at most this many units.
constexpr std::size_t max_slid_units = 3;

}  // namespace

double UnitObstacle::free_fraction(Vec2 move) const {
  const double closing = dot(offset, move);
  if (closing <= 0 ||
      square(closing) <= square(grazing_cosine) * norm_squared(offset) * norm_squared(move)) {
    return 1;
  }
  const double room = norm_squared(offset) - square(contact);
  if (room <= 0) return 0;
  const double discriminant = norm_squared(move) * square(contact) - square(cross(offset, move));
  return discriminant <= 0 ? 1 : min(room / (closing + sqrt(discriminant)), 1);
}

bool UnitSweep::advance(UnitWay& way, double shoved_below, FunctionRef<void(Vec2)> before_part) {
  const std::uint32_t dense = units_.links[way.slot].dense;
  const double length = min(way.left, units_.radius(dense) * longest_part);
  const double leap = min(way.left, way.leap);
  if (leap > length && is_free(dense, way.direction * leap)) {
    shift(dense, way.direction * leap, {});
    way.left -= leap;
    way.leap *= 2;
  } else {
    before_part(way.direction * length);
    const Vec2 made = slide(units_.links[way.slot].dense, way.direction * length, shoved_below);
    way.left = dot(made, way.direction) < length * min_part_gain ? 0 : way.left - length;
    way.leap = 2 * length;
  }
  return way.left > 0 && ++way.parts < max_way_parts;
}

void UnitSweep::visit_obstacles(std::uint32_t dense, Vec2 move, double shoved_below,
                                FunctionRef<void(const UnitObstacle&)> visit) const {
  const Vec2 at = units_.position(dense);
  const double radius = units_.radius(dense);
  const Box2 region = swept(inflated(Box2{at, at}, radius), move);
  units_.visit_near(region, 0, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t i = begin; i < end; ++i) {
      UnitObstacle other = {i, units_.position(i) - at, radius + units_.radius(i), false};
      if (other.free_fraction(move) == 1 || units_.slot[i] == Units::none ||
          units_.ignore_each_other(dense, i)) {
        continue;
      }
      other.is_shoved = units_.radius(i) < shoved_below && is_movable(i);
      if (other.is_shoved) other.contact *= 1 - shove_overlap;
      if (!other.is_shoved || other.free_fraction(move) < 1) visit(other);
    }
  });
}

std::optional<UnitObstacle> UnitSweep::first_obstacle(std::uint32_t dense, Vec2 move,
                                                      double shoved_below) const {
  std::optional<UnitObstacle> first;
  visit_obstacles(dense, move, shoved_below, [&](const UnitObstacle& other) {
    if (!first || other.free_fraction(move) < first->free_fraction(move)) first = other;
  });
  return first;
}

// True only if the move is far from all bodies, and meets no unit.
bool UnitSweep::is_free(std::uint32_t dense, Vec2 move) const {
  const Vec2 at = units_.position(dense);
  const Box2 region = swept(inflated(Box2{at, at}, units_.radius(dense)), move);
  const auto is_far = [&](const Body<2>& body) {
    return !intersects(bodies().proxy(body.id.index).bounds, region);
  };
  return in_world(at + move) == at + move &&
         bodies().visit_solids(region, units_.blocked_by(dense), is_far) &&
         bodies().visit_characters(region, units_.blocked_by(dense), is_far) &&
         !first_obstacle(dense, move, 0);
}

// Returns the move that it made.
Vec2 UnitSweep::slide(std::uint32_t dense, Vec2 move, double shoved_below) {
  BoundedList<ConstraintPlane<2>, max_slid_units> planes;
  Vec2 among_units = move;
  std::optional<UnitObstacle> obstacle;
  while ((obstacle = first_obstacle(dense, among_units, shoved_below)) && !planes.full()) {
    const double distance = norm(obstacle->offset);
    planes.push_back({obstacle->offset / -distance, min(obstacle->contact - distance, 0)});
    among_units = solve_planes(move, planes.span()).value_or(Vec2{});
  }
  const Disc disc = {units_.position(dense), units_.radius(dense), units_.blocked_by(dense)};
  const Vec2 end = in_world(slide_.moved(disc, among_units, WallSet::all, {Escape::none, true}));
  const Vec2 made = end - disc.center;
  // A wall may turn it into a unit. Any shorter move in the new direction is clear of walls too.
  if (end != disc.center + among_units) obstacle = first_obstacle(dense, made, shoved_below);
  const Vec2 kept = obstacle ? made * obstacle->free_fraction(made) : made;
  if (norm_squared(kept) <= square(wall_tolerance(disc))) return {};
  shift(dense, kept, obstacle ? Vec2{} : -slide_.touched());
  return kept;
}

void UnitSweep::shift(std::uint32_t dense, Vec2 move, Vec2 wall) {
  const Vec2 to = units_.position(dense) + move;
  units_.move_x[dense] += static_cast<float>(move.x * move_per_length_);
  units_.move_y[dense] += static_cast<float>(move.y * move_per_length_);
  units_.wall_x[dense] = units_.wall_y[dense] = 0;
  note_wall(units_, dense, wall);
  memory_.forget_passing(units_.slot[dense]);
  bounds_ = merged(bounds_, inflated(Box2{to, to}, units_.radius(dense)));
  units_.move_to(dense, to);
}

}  // namespace surefoot::detail
