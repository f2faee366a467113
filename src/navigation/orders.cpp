#include "navigation/orders.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/sort.hpp"
#include "crowd/crowd.hpp"
#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// All in a unit's radii. It has arrived this near to its place, or to a waypoint that it only
// passes.
constexpr double at_place = 0.05, at_waypoint = 1;
// A unit that is `nearly_there` settles where it is once it could have walked so far without
// progress. So do all at a formation, if none arrives for that long and for so many of its depths.
constexpr double patience_nearly_there = 100, patience_in_depths = 3;
// A squad gives up when none of its units has made progress for so long. It is sooner beside units
// that hold, since a queue moves on and they do not.
constexpr double patience = 1500, patience_at_holding_units = 200;
// A unit that is cut off from its goal waits so long at its place, in case a door opens.
constexpr double patience_cut_off = 30;
// A follower walks up to this gap, which is within the least margin of a contact event.
constexpr double touching = 0.04;
// It keeps out of the way of a unit that it follows within this gap.
constexpr double room_for_leader = 4;
// A unit that walls or holding units stop this near to its formation has reached the goal.
constexpr double beside_formation = 3;
// In cells. An order whose goal is this near to that of the one it replaces goes on along its way.
constexpr double similar_goal = 8;

// Rasterized chunks take half a kilobyte each. Past either number, all are dropped.
constexpr std::size_t max_cached_chunks = 1 << 16, max_cached_grids = 256;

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

std::uint32_t Orders::first_order(UnitId unit) const {
  const std::uint32_t slot = unit.index - first_unit_index;
  const std::uint32_t first = slot < first_orders_.size() ? first_orders_[slot] : UnitOrder::none;
  return first != UnitOrder::none && state.orders[first].unit == unit ? first : UnitOrder::none;
}

void Orders::link(const Units& units) {
  first_orders_.assign(state.orders.empty() ? 0 : units.links.size(), UnitOrder::none);
  ended_ = 0;
  for (Squad& squad : state.squads) squad.members = 0;
  for (auto i = static_cast<std::uint32_t>(state.orders.size()); i-- > 0;) {
    UnitOrder& order = state.orders[i];
    ended_ += order.unit ? 0 : 1;
    state.squads[order.squad].members += order.unit ? 1 : 0;
    if (units.dense_index_of(order.unit) == Units::none) continue;
    order.is_queued = false;
    order.next = std::exchange(first_orders_[order.unit.index - first_unit_index], i);
    if (order.next != UnitOrder::none) state.orders[order.next].is_queued = true;
  }
}

void Orders::drop(UnitOrder& order) {
  order.unit = {};
  --state.squads[order.squad].members;
  ++ended_;
}

// Both lists keep their order.
void Orders::remove_ended(const Units& units) {
  numbers_.assign(state.squads.size(), 0);
  erase_if(state.orders,
           [&](const UnitOrder& order) { return units.dense_index_of(order.unit) == Units::none; });
  for (const UnitOrder& order : state.orders) numbers_[order.squad] = 1;
  std::uint32_t kept = 0;
  for (std::uint32_t i = 0; i < numbers_.size(); ++i) {
    if (std::exchange(numbers_[i], kept) == 0) continue;
    if (kept != i) state.squads[kept] = std::move(state.squads[i]);
    ++kept;
  }
  state.squads.resize(kept);
  for (UnitOrder& order : state.orders) order.squad = numbers_[order.squad];
  link(units);
}

// Counts one more member of a squad, and returns its number. Those who follow a target join any
// squad that does. Others join one with the same goal that has no formation yet, so that a call for
// each unit does the same as one for all.
std::uint32_t Orders::squad_for(const WallSurvey& walls, const Squad& wanted,
                                std::uint32_t first_allowed) {
  // It bounds the work of many calls with different goals.
  constexpr std::uint32_t recent_squads = 64;
  const double radius = wanted.layout.radius;
  const double size_class = walls.size_class(radius);
  const auto count = static_cast<std::uint32_t>(state.squads.size());
  std::uint32_t number =
      wanted.target ? 0 : std::max(first_allowed + recent_squads, count) - recent_squads;
  for (; number < count; ++number) {
    const Squad& squad = state.squads[number];
    if (squad.target == wanted.target && squad.size_class == size_class &&
        squad.layout.blocked_by == walls.blocked_by &&
        (squad.target || (squad.goal == wanted.goal && !squad.has_formation))) {
      break;
    }
  }
  if (number == count) {
    Squad& added = state.squads.emplace_back();
    added.target = wanted.target;
    added.goal = wanted.goal;
    added.size_class = size_class;
    added.layout.radius = 0;
  }
  Squad& squad = state.squads[number];
  ++squad.members;
  if (radius > squad.layout.radius) {
    squad.layout = walls.layout(radius, squad.goal);
    if (squad.has_search()) request_search(squad, SearchNeed::outdated);
  }
  return number;
}

// A game may give an order again at every step, as for a mouse button that is held. If each began
// afresh, no search would ever end.
void Orders::carry_over(const UnitOrder& replaced, UnitOrder& order) {
  Squad& old = state.squads[replaced.squad];
  Squad& squad = state.squads[order.squad];
  if (old.target != squad.target || old.size_class != squad.size_class ||
      old.layout.blocked_by != squad.layout.blocked_by ||
      norm(old.goal - squad.goal) > similar_goal * squad.layout.cell_size) {
    return;
  }
  if (old.members == 0 && old.has_search() && !squad.has_search()) {
    std::swap(squad.trees, old.trees);
    squad.way_index = old.way_index;
    squad.is_searching = std::exchange(old.is_searching, false);
    squad.searched_goal = old.searched_goal;
    squad.searches_behind = squad.is_searching ? 2 : 1;
    squad.need = SearchNeed::outdated;
    squad.waited = old.waited;
  }
  order.is_searched = replaced.is_searched;
  if (replaced.steering == Steering::direct) return;
  order.steering = replaced.steering;
  order.aim = replaced.aim;
  order.until_look = replaced.until_look;
  order.cursor = replaced.cursor;
  order.has_cursor = replaced.has_cursor;
  order.lane = replaced.lane;
  order.way_left = replaced.way_left;
}

void Orders::give(const Bodies<2>& bodies, std::span<const UnitId> ids, const Order2& order,
                  std::span<const double> speeds, bool is_queued) {
  const Units& units = Crowd::of(bodies)->units;
  if (2 * ended_ > state.orders.size()) remove_ended(units);
  first_orders_.resize(units.links.size(), UnitOrder::none);
  const std::size_t first_new = state.orders.size();
  Squad wanted;
  wanted.target = order.target;
  wanted.goal = order.goal;
  if (const Body<2>* body = bodies.find(order.target)) wanted.goal = body->pose.position;
  if (bodies.has_unit(order.target))
    wanted.goal = units.position(units.dense_index_of(order.target));
  Array<std::uint32_t>& replaced = numbers_;
  replaced.assign(ids.size(), UnitOrder::none);
  for (std::size_t i = 0; i < ids.size() && !is_queued; ++i) {
    replaced[i] = first_order(ids[i]);
    cancel(ids[i]);
  }
  Array<WallSurvey> surveys;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    std::uint32_t last = first_order(ids[i]);
    // A unit that comes to one point twice is in two squads.
    std::uint32_t first_squad = 0;
    for (std::uint32_t next = last; next != UnitOrder::none; next = state.orders[next].next) {
      last = next;
      first_squad = std::max(first_squad, state.orders[next].squad + 1);
    }
    // The unit is named twice.
    if (last != UnitOrder::none && last >= first_new) continue;

    const std::uint32_t dense = units.dense_index_of(ids[i]);
    std::size_t survey = 0;
    while (survey < surveys.size() && surveys[survey].blocked_by != units.blocked_by(dense))
      ++survey;
    if (survey == surveys.size()) surveys.emplace_back(bodies, units.blocked_by(dense));
    wanted.layout.radius = units.radius(dense);

    UnitOrder added;
    added.unit = ids[i];
    added.squad = squad_for(surveys[survey], wanted, first_squad);
    added.is_queued = last != UnitOrder::none;
    added.is_paused = added.is_queued && state.orders[last].is_paused;
    added.speed = speeds.empty() ? order.speed : speeds[i];
    added.reach = order.reach;
    added.radius = units.radius(dense);
    added.aim = added.place = added.center = order.goal;
    added.user_data = order.user_data;
    if (replaced[i] != UnitOrder::none) carry_over(state.orders[replaced[i]], added);
    (added.is_queued ? state.orders[last].next : first_orders_[ids[i].index - first_unit_index]) =
        static_cast<std::uint32_t>(state.orders.size());
    state.orders.push_back(added);
  }
}

bool Orders::cancel(UnitId unit) {
  const std::uint32_t first = first_order(unit);
  for (std::uint32_t i = first; i != UnitOrder::none; i = state.orders[i].next) {
    drop(state.orders[i]);
  }
  return first != UnitOrder::none;
}

bool Orders::pause(UnitId unit, bool paused) {
  bool changed = false;
  for (std::uint32_t i = first_order(unit); i != UnitOrder::none; i = state.orders[i].next) {
    UnitOrder& order = state.orders[i];
    if (std::exchange(order.is_paused, paused) == paused) continue;
    changed = true;
    order.until_look = order.stalled = state.squads[order.squad].stalled = 0;
    order.least_left = -1;
  }
  return changed;
}

std::size_t Orders::list(UnitId unit, std::span<OrderInfo2> list) const {
  std::size_t count = 0;
  for (std::uint32_t i = first_order(unit); i != UnitOrder::none; i = state.orders[i].next) {
    const UnitOrder& order = state.orders[i];
    const Squad& squad = state.squads[order.squad];
    if (count++ >= list.size()) continue;
    list[count - 1] = {{squad.target ? order.place : squad.goal, squad.target, order.speed,
                        order.reach, order.user_data},
                       order.place,
                       order.is_paused};
  }
  return count;
}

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
    if (const auto aside = make_way(*Crowd::of(bodies), order, walker.position, target))
      return units.set_wanted(walker.dense, *aside);
    const double too_far = gap.length - max(order.reach, touching * walker.radius);
    if (too_far <= 0) return units.set_wanted(walker.dense, {});
    if (order.steering == Steering::direct || order.steering == Steering::unplanned) {
      offset = gap.direction * (too_far + at_place / 2 * walker.radius);
    }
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
  if ((order.steering == Steering::direct &&
       from_place <= (is_last ? at_place : at_waypoint) * radius) ||
      (is_close && from_place < nearly_there * radius &&
       order.stalled > patience_nearly_there * radius) ||
      (views_[order.squad].settles && is_at_formation(squad, order, walker.position)) ||
      views_[order.squad].gives_up) {
    const std::uint32_t mask = squad.layout.blocked_by;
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
