// The orders and arrivals of units in 2D, and of agents in 3D.
#include "dimensions.hpp"

using COrder = SFT(order);
using COrderInfo = SFT(order_info);

namespace {

using MemberId = std::conditional_t<dims == 2, UnitId, CharacterId>;

COrder c_order(const Order<dims>& order) {
  return {order.goal, to_c_id(order.target), order.speed, order.reach, order.user_data, {}};
}

sft_status give_or_queue(CWorld* world, const sft_id* units, size_t count, const COrder* given,
                         const double* speeds, bool queued) {
  if (!non_null(world, given) || !list_is_valid(units, count)) return null_argument();
  if (const Error error = check_reserve(*given)) return fail(error);
  const Order<dims> order = {given->goal, from_c_id(given->target), given->speed, given->reach,
                             given->user_data};
  const auto squad = as_list<const MemberId>(units, count);
  return status_of(queued ? world->queue_order(squad, order, list_or_none(speeds, count))
                          : world->give_order(squad, order, list_or_none(speeds, count)));
}

}  // namespace

COrder SFT(default_order)() { return c_order({}); }

sft_status SFT(give_order)(CWorld* world, const sft_id* units, size_t count, const COrder* order,
                           const double* speeds) {
  return give_or_queue(world, units, count, order, speeds, false);
}

sft_status SFT(queue_order)(CWorld* world, const sft_id* units, size_t count, const COrder* order,
                            const double* speeds) {
  return give_or_queue(world, units, count, order, speeds, true);
}

sft_status SFT(cancel_orders)(CWorld* world, const sft_id* units, size_t count) {
  if (!non_null(world) || !list_is_valid(units, count)) return null_argument();
  return status_of(world->cancel_orders(as_list<const MemberId>(units, count)));
}

sft_status SFT(pause_orders)(CWorld* world, const sft_id* units, size_t count, bool paused) {
  if (!non_null(world) || !list_is_valid(units, count)) return null_argument();
  return status_of(world->pause_orders(as_list<const MemberId>(units, count), paused));
}

sft_status SFT(list_orders)(const CWorld* world, sft_id unit, COrderInfo* orders, size_t capacity,
                            size_t* count) {
  if (!non_null(world, count) || !list_is_valid(orders, capacity)) return null_argument();
  const Result<std::size_t> total = world->list_orders(from_c_id(unit));
  if (!total) return status_of(total);
  std::vector<OrderInfo<dims>> list(std::min(*total, capacity));
  const Result<std::size_t> listed = world->list_orders(from_c_id(unit), list);
  for (std::size_t i = 0; i < list.size(); ++i) {
    orders[i] = {c_order(list[i]), list[i].place, list[i].paused, {}};
  }
  return return_value(listed, count);
}

sft_status SFT(arrivals)(const CWorld* world, sft_arrival* arrivals, size_t capacity,
                         size_t* count) {
  if (!non_null(world, count) || !list_is_valid(arrivals, capacity)) return null_argument();
  const std::span<const Arrival> all = world->arrivals();
  for (std::size_t i = 0; i < std::min(all.size(), capacity); ++i) {
    const Arrival& one = all[i];
    arrivals[i] = {to_c_id(one.unit),
                   to_c_id(one.target),
                   one.unit_data,
                   one.order_data,
                   one.orders_left,
                   one.reached,
                   {}};
  }
  *count = all.size();
  return SFT_OK;
}
