// The lists of orders and squads: giving, cancelling and reading orders.
#include "navigation/orders.hpp"

#include <algorithm>

#include "crowd/crowd.hpp"
#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// In cells. An order whose goal is this near to that of the one it replaces goes on along its way.
constexpr double similar_goal = 8;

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

}  // namespace surefoot::detail
