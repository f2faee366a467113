// Carries out the orders before the crowd's step: finds who walks, and sets their velocities.
#include <algorithm>

#include "base/prefetch.hpp"
#include "crowd/crowd.hpp"
#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// All at a formation settle where they are if none arrives for `patience_nearly_there`, and for as
// long as it takes to walk this many of its depths.
constexpr double patience_in_depths = 3;
// All in a follower's radii. It walks up to this gap, which is within the least margin of a
// contact event.
constexpr double touching = 0.04;
// It keeps out of the way of a unit that it follows within this gap.
constexpr double room_for_leader = 4;
// One that cannot reach its target, and gets no further, stands this near to the end of its way.
constexpr double at_end_of_way = 6;

// Rasterized chunks take half a kilobyte each. Past either number, all are dropped.
constexpr std::size_t max_cached_chunks = 1 << 16, max_cached_grids = 256;

// The velocity of a follower that is close in front of a unit that walks, if it must keep out of
// that one's way. It stands, and so is pushed aside, or steps aside if it is too large for that.
std::optional<Vec2> make_way(const Crowd& crowd, const UnitOrder& order, Vec2 at, BodyId target) {
  const Units& units = crowd.units;
  const std::uint32_t leader = units.dense_index_of(target);
  if (leader == Units::none || units.is_holding(leader)) return std::nullopt;
  const Vec2 heading = unit_or(units.wanted(leader), {});
  const Vec2 offset = at - units.position(leader);
  const double both_radii = order.radius + units.radius(leader);
  const double gap = (norm(offset) - both_radii) / (room_for_leader * order.radius);
  if (gap >= 1 || dot(heading, offset) <= 0) return std::nullopt;
  const double side = cross(heading, offset);
  if (abs(side) < both_radii && order.radius >= much_larger * units.radius(leader))
    return unit_or(heading + perpendicular(heading) * (side < 0 ? -1.0 : 1.0), {}) * order.speed;
  // A slow leader gets less room, so that one which is stuck is still caught.
  if (gap * order.speed < 2 * dot(heading, crowd.velocity(leader))) return Vec2{};
  return std::nullopt;
}

// Makes the solver forget that a unit has been held up, or has settled.
void start_afresh(Units& units, std::uint32_t dense) {
  units.stall[dense] = units.effort[dense] = 0;
  if (units.press[dense] > -1) units.press[dense] = std::max(units.press[dense], 0.0F);
}

// Tells the solver what it cannot see of a follower that gets no nearer to a target that stands.
// Returns whether it is at the end of a way that does not reach the target, and is to stand.
bool calm_follower(const UnitOrder& order, Units& units, std::uint32_t dense) {
  const double left = order.steering == Steering::routed ? order.way_left / order.radius : infinity;
  // One that has been jostled out of its place does not push another out in turn.
  const bool was_there = order.is_in_reach || left < at_end_of_way + 2;
  if (was_there) units.effort[dense] = effort_until_giving_up;
  // The solver takes each step toward a new aim for progress, even in a circle round a rock.
  if (was_there || order.stalled > patience_nearly_there * order.radius)
    units.stall[dense] = std::max(units.stall[dense], stall_until_tired);
  // One that stands gets a radius more, or at the edge it would stop and go.
  return left < at_end_of_way + (units.wanted(dense) == Vec2{} ? 1 : 0);
}

// Units are stored by place and orders by age, so reading each order's unit would miss the cache.
void prefetch_unit(const Units& units, const Array<UnitOrder>& orders, std::size_t current) {
  constexpr std::size_t ahead = 8;
  if (current + 2 * ahead >= orders.size()) return;
  prefetch(&orders[current + 2 * ahead], sizeof(UnitOrder) / 2);
  const std::uint32_t dense = units.dense_index_of(orders[current + ahead].unit);
  if (dense == Units::none) return;
  prefetch(&units.traits[dense], sizeof(UnitTraits));
  prefetch(&units.points[dense], sizeof(Vec2));
}

}  // namespace

void Orders::find_targets(const Bodies<2>& bodies, const Units& units) {
  for (std::size_t i = 0; i < views_.size(); ++i) {
    Squad& squad = state.squads[i];
    SquadView& view = views_[i];
    view.body = bodies.find(squad.target);
    const std::uint32_t dense = units.dense_index_of(squad.target);
    if (view.body != nullptr) {
      view.bounds = bodies.proxy(squad.target.index).bounds;
      squad.goal = center(view.bounds);
    } else if (dense != Units::none) {
      view.target_radius = units.radius(dense);
      squad.goal = units.position(dense);
      view.bounds = {squad.goal, squad.goal};
    }
    view.is_target_gone = squad.target && view.body == nullptr && dense == Units::none;
  }
}

// A unit whose radius or walls have changed moves to a squad that suits it.
void Orders::regroup(const Bodies<2>& bodies, UnitOrder& order, const Disc& disc) {
  Squad wanted;
  wanted.target = state.squads[order.squad].target;
  wanted.goal = state.squads[order.squad].goal;
  wanted.layout.radius = disc.radius;
  --state.squads[order.squad].members;
  SquadView view = views_[order.squad];
  view.count = 0;
  view.total_speed = 0;
  order.squad = squad_for(WallSurvey(bodies, disc.mask), wanted,
                          static_cast<std::uint32_t>(state.squads.size()));
  if (order.squad == views_.size()) views_.push_back(view);
  order.steering = Steering::unplanned;
  order.until_look = 0;
  order.radius = disc.radius;
}

// Ends the orders whose targets are gone, and lists the rest that are under way. Returns the bounds
// of their units' centres.
Box2 Orders::gather_walkers(const Bodies<2>& bodies, Units& units) {
  Box2 region = empty_box<2>();
  walkers_.reserve(state.orders.capacity());
  for (UnitOrder& order : state.orders) {
    prefetch_unit(units, state.orders, static_cast<std::size_t>(&order - state.orders.data()));
    const std::uint32_t dense = units.dense_index_of(order.unit);
    if (dense == Units::none) drop(order);
    if (dense == Units::none || order.is_queued) continue;
    if (views_[order.squad].is_target_gone) {
      end_order(order, units, false);
    } else if (!order.is_paused && !units.is_holding(dense)) {
      const std::uint32_t mask = units.slots[order.unit.index - first_unit_index].blocked_by;
      if (units.radius(dense) != order.radius ||
          mask != state.squads[order.squad].layout.blocked_by) {
        regroup(bodies, order, {{}, units.radius(dense), mask});
      }
      // The solver would take a unit that was jostled as it stood for one that returns to its goal.
      if (order.steering == Steering::unplanned && units.wanted(dense) == Vec2{})
        start_afresh(units, dense);
      ++views_[order.squad].count;
      views_[order.squad].total_speed += order.speed;
      region = merged(region, units.position(dense));
      walkers_.push_back({&order, units.position(dense), order.radius, dense, order.squad});
    }
  }
  return region;
}

// By squad, with a counting sort.
void Orders::sort_walkers() {
  std::uint32_t total = 0;
  for (SquadView& view : views_) view.first = std::exchange(total, total + view.count);
  if (std::is_sorted(walkers_.begin(), walkers_.end(),
                     [](const Walker& a, const Walker& b) { return a.squad < b.squad; })) {
    return;
  }
  unsorted_ = walkers_;
  for (SquadView& view : views_) view.count = 0;
  for (const Walker& walker : unsorted_) {
    SquadView& view = views_[walker.squad];
    walkers_[view.first + view.count++] = walker;
  }
}

// Whether a follower is on its way and cannot arrive in this step, as most of a horde are.
bool Orders::is_far_from_target(const Walker& walker, double dt) const {
  const UnitOrder& order = *walker.order;
  if (!state.squads[walker.squad].target || order.is_in_reach ||
      order.steering <= Steering::direct) {
    return false;
  }
  const SquadView& view = views_[walker.squad];
  const Vec2 at = walker.position;
  return norm_squared(min(max(at, view.bounds.min), view.bounds.max) - at) >
         square(view.target_radius + order.reach + room_for_leader * walker.radius +
                order.speed * dt);
}

// It is exact only near the target, and too short elsewhere.
Orders::Gap Orders::gap_to_target(const Walker& walker) const {
  const SquadView& view = views_[walker.order->squad];
  const Vec2 at = walker.position;
  const Vec2 offset = min(max(at, view.bounds.min), view.bounds.max) - at;
  const double length = norm(offset);
  const Gap rough = {length - view.target_radius - walker.radius,
                     length > 0 ? offset / length : Vec2{}};
  if (view.body == nullptr || (view.body->aligned_box && is_identity(view.body->pose.rotation)) ||
      rough.length > walker.order->reach + 2 * walker.radius) {
    return rough;
  }
  const auto hit =
      nearest(convex_point(at), view.body->shape, view.body->pose, unlimited, Search::closest);
  return hit ? Gap{hit->distance - walker.radius, -hit->normal} : rough;
}

void Orders::set_velocity(const Bodies<2>& bodies, const Walker& walker, Units& units, double dt,
                          bool is_far) {
  UnitOrder& order = *walker.order;
  Vec2 offset = order.aim - walker.position;
  if (const BodyId target = state.squads[order.squad].target; !is_far && target) {
    const Gap gap = gap_to_target(walker);
    if (const auto aside = make_way(*Crowd::of(bodies), order, walker.position, target)) {
      // It has to push the followers that have settled behind it.
      if (*aside != Vec2{}) start_afresh(units, walker.dense);
      return units.set_wanted(walker.dense, *aside);
    }
    const double too_far = gap.length - max(order.reach, touching * walker.radius);
    if (too_far <= 0) return units.set_wanted(walker.dense, {});
    if (order.steering == Steering::direct || order.steering == Steering::unplanned) {
      offset = gap.direction * (too_far + at_place / 2 * walker.radius);
    }
  }
  if (order.stalled > stall_until_tired * walker.radius && state.squads[order.squad].target &&
      calm_follower(order, units, walker.dense)) {
    offset = {};
  }
  const double length = norm(offset);
  units.set_wanted(walker.dense, length > at_place / 4 * walker.radius
                                     ? offset * (min(order.speed * dt, length) / (length * dt))
                                     : Vec2{});
  // The limits keep both in the range that a stored snapshot accepts.
  order.until_look = max(order.until_look - order.speed * dt, 0);
  order.stalled = min(order.stalled + order.speed * dt, max_coordinate);
}

void Orders::steer(const Bodies<2>& bodies, Units& units, double dt) {
  walkers_.clear();
  if (state.orders.empty()) return;
  ++state.steps;
  if (ended_ > 0) remove_ended(units);
  views_.assign(state.squads.size(), {});
  find_targets(bodies, units);
  const Box2 region = gather_walkers(bodies, units);
  if (walkers_.empty()) return;
  sort_walkers();

  std::size_t cached = 0;
  for (const ChunkGrid& grid : grids_) cached += grid.chunk_count();
  if (cached > max_cached_chunks || grids_.size() > max_cached_grids) grids_.clear();
  OrderStep step(*this, bodies, units, region);
  step.form_new_squads();
  step.plan(step.pick_aims(dt));
  for (std::size_t i = 0; i < views_.size(); ++i) {
    Squad& squad = state.squads[i];
    SquadView& view = views_[i];
    if (view.count == 0) continue;
    squad.stalled = min(squad.stalled + view.total_speed / view.count * dt, max_coordinate);
    view.settles = squad.stalled >
                   patience_nearly_there * squad.layout.radius + patience_in_depths * squad.depth;
  }
  // Only those that may arrive are kept for `list_arrivals`.
  std::size_t kept = 0;
  for (const Walker& walker : walkers_) {
    const bool is_far = is_far_from_target(walker, dt);
    set_velocity(bodies, walker, units, dt, is_far);
    if (!is_far) walkers_[kept++] = walker;
  }
  walkers_.resize(kept);
}

}  // namespace surefoot::detail
