/// Orders: send units to a point or after a target, and let the world find the way. `World2` has
/// the calls, and `step_crowd` carries the orders out.
#pragma once

#include <cstdint>

#include <surefoot/hit.hpp>

namespace surefoot {

/// Where to go, and how fast.
template <int D>
struct Order {
  /// The point to go to. A squad spreads into a formation around it. If it cannot be reached, the
  /// nearest place that can takes its place.
  Vec<D> goal = {};
  /// A body, character or unit to follow instead. The order lasts until the target is removed.
  BodyId target = {};
  /// In world units a second, above 0.
  double speed = 3;
  /// How near is near enough, in world units: from a unit's centre to `goal`, or from its edge to
  /// that of `target`. It is measured in a straight line, through walls too.
  double reach = 0;
  /// Reported with the order's arrivals.
  std::uint64_t user_data = 0;
};

using Order2 = Order<2>;

/// One unit's order as it is now. `speed` is that unit's own.
template <int D>
struct OrderInfo : Order<D> {
  /// The unit's place in the formation, which may change on the way. It is `goal` until the order
  /// begins, and for an order with a target.
  Vec<D> place = {};
  /// See `World2::pause_orders`.
  bool paused = false;
};

using OrderInfo2 = OrderInfo<2>;

/// A unit has ended an order, or has come within reach of the target that it follows.
struct Arrival {
  /// The unit, which the game may have removed since.
  BodyId unit = {};
  /// The order's `target`, or null.
  BodyId target = {};
  /// The unit's `user_data`, and the order's.
  std::uint64_t unit_data = 0, order_data = 0;
  /// How many orders the unit still has. One that it goes on following counts.
  std::uint32_t orders_left = 0;
  /// False if walls or other units kept it from the goal, or if the target was removed.
  bool reached = false;
};

}  // namespace surefoot
