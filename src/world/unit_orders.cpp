// The public calls of a world's orders. They check what `Orders` trusts.
#include <surefoot/world2.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "crowd/crowd.hpp"
#include "navigation/orders.hpp"

namespace surefoot {

using namespace detail;

namespace {

constexpr Error bad_speed = {ErrorCode::invalid_argument,
                             "an order's speed must be above 0 and within 1e12"};

bool is_speed(double speed) { return speed > 0 && in_range(speed); }

Error check_units(const Bodies<2>& bodies, std::span<const UnitId> units) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!bodies.has_unit(units[i])) return at_index(stale_unit, i);
  }
  return {};
}

Status add_order(Bodies<2>& bodies, Orders*& orders, std::span<const UnitId> units,
                 const Order2& order, std::span<const double> speeds, bool is_queued) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_units(bodies, units)) return error;
  if (!in_range(order.goal)) return invalid("an order's goal must be finite and within 1e12");
  if (!is_size(order.reach)) return invalid("an order's reach must be from 0 to 1e12");
  if (speeds.empty() && !is_speed(order.speed)) return bad_speed;
  if (!speeds.empty() && speeds.size() != units.size()) return unequal_lengths();
  if (order.target && bodies.find(order.target) == nullptr && !bodies.has_unit(order.target)) {
    return Error{ErrorCode::stale_handle, "the order's target has been removed"};
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (units[i] == order.target) return at_index(invalid("a unit cannot follow itself"), i);
    if (!speeds.empty() && !is_speed(speeds[i])) return at_index(bad_speed, i);
  }
  if (units.empty()) return {};
  if (orders == nullptr) orders = create<Orders>();
  orders->give(bodies, units, order, speeds, is_queued);
  return {};
}

void stand_still(Bodies<2>& bodies, UnitId unit) {
  Units& units = Crowd::made_for(bodies).units;
  units.set_wanted(units.dense_index_of(unit), {});
}

}  // namespace

Status World2::give_order(std::span<const UnitId> units, const Order2& order,
                          std::span<const double> speeds) {
  return add_order(bodies(), orders(), units, order, speeds, false);
}

Status World2::queue_order(std::span<const UnitId> units, const Order2& order,
                           std::span<const double> speeds) {
  return add_order(bodies(), orders(), units, order, speeds, true);
}

Status World2::cancel_orders(std::span<const UnitId> units) {
  if (const Error error = check_units(bodies(), units)) return error;
  for (const UnitId unit : units) {
    if (orders() != nullptr) orders()->cancel(unit);
    stand_still(bodies(), unit);
  }
  return {};
}

Status World2::pause_orders(std::span<const UnitId> units, bool paused) {
  if (const Error error = check_units(bodies(), units)) return error;
  for (const UnitId unit : units) {
    if (orders() != nullptr && orders()->pause(unit, paused)) stand_still(bodies(), unit);
  }
  return {};
}

Result<std::size_t> World2::list_orders(UnitId unit, std::span<OrderInfo2> list) const {
  if (!bodies().has_unit(unit)) return stale_unit;
  return orders() != nullptr ? orders()->list(unit, list) : 0;
}

std::span<const Arrival> World2::arrivals() const {
  if (orders() == nullptr) return {};
  return orders()->state.arrivals;
}

}  // namespace surefoot
