// Decides after the crowd's step which orders have ended, and reports them.
#include "base/sort.hpp"
#include "crowd/walls.hpp"
#include "navigation/orders.hpp"

namespace surefoot::detail {
namespace {

// All in a unit's radii. It has arrived this near to a waypoint that it only passes.
constexpr double at_waypoint = 1;
// A squad gives up when none of its units has made progress for so long. It is sooner beside units
// that hold, since a queue moves on and they do not.
constexpr double patience = 1500, patience_at_holding_units = 200;
// A unit that is cut off from its goal waits so long at its place, in case a door opens.
constexpr double patience_cut_off = 30;
// One that a neighbour keeps just off its place has arrived when it gets no nearer for so long.
constexpr double patience_at_place = 10;
// A unit that walls or holding units stop this near to its formation has reached the goal.
constexpr double beside_formation = 3;

bool is_beside_holding_unit(const Units& units, std::uint32_t dense) {
  const Vec2 position = units.position(dense);
  const double radius = units.radius(dense);
  bool found = false;
  units.visit_near(inflated(Box2{position, position}, 3 * radius), 0,
                   [&](std::uint32_t begin, std::uint32_t end) {
                     for (std::uint32_t i = begin; i < end; ++i) {
                       found |= units.slot[i] != Units::none && units.is_holding(i) &&
                                !units.ignore_each_other(dense, i) &&
                                norm(units.position(i) - position) < 3 * radius + units.radius(i);
                     }
                   });
  return found;
}

}  // namespace

void Orders::report(const UnitOrder& order, const Units& units, bool reached,
                    std::uint32_t first_left) {
  std::uint32_t left = 0;
  for (std::uint32_t i = first_left; i != UnitOrder::none; i = state.orders[i].next) ++left;
  state.arrivals.push_back({order.unit, state.squads[order.squad].target,
                            units.user_data_in(order.unit.index - first_unit_index),
                            order.user_data, left, reached});
}

void Orders::end_order(UnitOrder& order, Units& units, bool reached) {
  report(order, units, reached, order.next);
  state.squads[order.squad].stalled = 0;
  if (!order.is_paused) units.set_wanted(units.dense_index_of(order.unit), {});
  first_orders_[order.unit.index - first_unit_index] = order.next;
  if (order.next != UnitOrder::none) state.orders[order.next].is_queued = false;
  drop(order);
}

void Orders::check_arrival(const Bodies<2>& bodies, const Walker& walker, Units& units) {
  UnitOrder& order = *walker.order;
  const Squad& squad = state.squads[order.squad];
  const double radius = walker.radius;
  if (squad.target) {
    // A unit that keeps pace with its target is reported once, and not at every step.
    const double too_far = gap_to_target(walker).length - stopping_gap(order, radius);
    if (too_far <= 0 && !order.is_in_reach) report(order, units, true, first_order(order.unit));
    order.is_in_reach = too_far <= (order.is_in_reach ? radius : 0);
    return;
  }
  const double from_goal = norm(walker.position - squad.goal);
  const double from_place = norm(walker.position - order.place);
  const bool is_last = order.next == UnitOrder::none;
  const bool is_close = order.steering == Steering::direct || order.steering == Steering::nearby;
  if (from_goal <= order.reach) return end_order(order, units, true);
  const bool is_exact = is_last && order.stalled <= patience_at_place * radius;
  if ((order.steering == Steering::direct &&
       from_place <= (is_exact ? at_place : at_waypoint) * radius) ||
      (is_close && from_place < nearly_there * radius &&
       order.stalled > patience_nearly_there * radius) ||
      (views_[order.squad].settles && is_at_formation(squad, order, walker.position)) ||
      views_[order.squad].gives_up) {
    const std::uint32_t mask = squad.layout.blocked_by;
    // A goal in a building may be within `reach` of the formation's middle, though not of this
    // place.
    if (order.is_cut_off && norm(order.center - squad.goal) < order.reach &&
        order.stalled <= patience_nearly_there * radius && !views_[order.squad].settles) {
      order.place = order.center;
      order.until_look = 0;
      return;
    }
    // No door opens a way to a goal that is in a wall.
    if (order.is_cut_off && order.stalled < patience_cut_off * radius &&
        Walls(bodies).clearance(squad.goal, radius, mask, WallSet::all) > radius / 64)
      return;
    // Units of other sizes and of earlier orders make the crowd wider than its own formation.
    const bool is_free =
        order.steering == Steering::direct && !is_beside_holding_unit(units, walker.dense);
    end_order(order, units,
              !order.is_cut_off && (is_close || is_at_formation(squad, order, walker.position)) &&
                  from_goal <= squad.extent + (is_free ? nearly_there : beside_formation) * radius);
  }
}

void Orders::list_arrivals(const Bodies<2>& bodies, Units& units) {
  if (!walkers_.empty()) find_targets(bodies, units);
  for (Walker& walker : walkers_) {
    walker.dense = units.dense_index_of(walker.order->unit);
    walker.position = units.position(walker.dense);
    SquadView& view = views_[walker.order->squad];
    view.stalled = min(view.stalled, walker.order->stalled / walker.radius);
  }
  for (const Walker& walker : walkers_) {
    SquadView& view = views_[walker.order->squad];
    if (view.gives_up || view.stalled <= patience_at_holding_units) continue;
    view.gives_up = !state.squads[walker.order->squad].target &&
                    (view.stalled > patience || is_beside_holding_unit(units, walker.dense));
  }
  for (const Walker& walker : walkers_) check_arrival(bodies, walker, units);
  // One unit's arrivals each leave fewer orders, but for the last if it follows a target.
  sort_items(state.arrivals.begin(), state.arrivals.end(), [](const Arrival& a, const Arrival& b) {
    if (a.unit.index != b.unit.index) return a.unit.index < b.unit.index;
    return a.orders_left != b.orders_left ? a.orders_left > b.orders_left : !a.reached && b.reached;
  });
}

}  // namespace surefoot::detail
