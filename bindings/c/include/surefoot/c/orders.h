/// \file
/// Orders: send units to a point or after a target, and let the world find the way.
/// `sft2_step_crowd` carries them out. One invalid unit in a list fails the whole call. In 3D the
/// same holds for agents and `sft3_step_agents`.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/world.h>

/// Where to go, and how fast. Start from `sft2_default_order`.
typedef struct sft2_order {
  /// A squad spreads into a formation around this point, or the nearest that it can reach.
  sft2_vec goal;
  sft_id target;         ///< A body, character or unit to follow instead, or 0.
  double speed;          ///< In units/s, above 0. By default 3.
  double reach;          ///< How near is near enough, in world units. By default 0.
  uint64_t user_data;    ///< Reported with the order's arrivals.
  uint64_t reserved[8];  ///< Zeros.
} sft2_order;

/// As in 2D, but agents gather round the goal in no formation.
typedef struct sft3_order {
  sft3_vec goal;
  sft_id target;
  double speed;
  double reach;
  uint64_t user_data;
  uint64_t reserved[8];
} sft3_order;

SFT_API sft2_order sft2_default_order(void);
SFT_API sft3_order sft3_default_order(void);

/// Replaces the units' orders. From then on each step sets their wanted velocities. `speeds` is
/// null, or has each unit's own.
SFT_API sft_status sft2_give_order(sft2_world* world, const sft_id* units, size_t count,
                                   const sft2_order* order, const double* speeds);
SFT_API sft_status sft3_give_order(sft3_world* world, const sft_id* units, size_t count,
                                   const sft3_order* order, const double* speeds);
/// The same, but each unit first carries out the orders that it has: for waypoints.
SFT_API sft_status sft2_queue_order(sft2_world* world, const sft_id* units, size_t count,
                                    const sft2_order* order, const double* speeds);
SFT_API sft_status sft3_queue_order(sft3_world* world, const sft_id* units, size_t count,
                                    const sft3_order* order, const double* speeds);
/// Drops all their orders, with no arrival, and sets their wanted velocities to zero.
SFT_API sft_status sft2_cancel_orders(sft2_world* world, const sft_id* units, size_t count);
SFT_API sft_status sft3_cancel_orders(sft3_world* world, const sft_id* units, size_t count);
/// A paused unit stops and keeps its orders, and the game may set its wanted velocity.
SFT_API sft_status sft2_pause_orders(sft2_world* world, const sft_id* units, size_t count,
                                     bool paused);
SFT_API sft_status sft3_pause_orders(sft3_world* world, const sft_id* units, size_t count,
                                     bool paused);

/// One unit's order as it is now.
typedef struct sft2_order_info {
  sft2_order order;      ///< With that unit's own speed.
  sft2_vec place;        ///< The unit's place in the formation.
  bool paused;           ///< See `sft2_pause_orders`.
  uint64_t reserved[2];  ///< Zeros.
} sft2_order_info;

/// As in 2D. `place` is the order's goal.
typedef struct sft3_order_info {
  sft3_order order;
  sft3_vec place;
  bool paused;
  uint64_t reserved[2];
} sft3_order_info;

/// A unit's orders, beginning with the current one. `count` may exceed `capacity`.
SFT_API sft_status sft2_list_orders(const sft2_world* world, sft_id unit, sft2_order_info* orders,
                                    size_t capacity, size_t* count);
SFT_API sft_status sft3_list_orders(const sft3_world* world, sft_id unit, sft3_order_info* orders,
                                    size_t capacity, size_t* count);

/// A unit has ended an order, or has come within reach of the target that it follows.
typedef struct sft_arrival {
  sft_id unit;           ///< It may have been removed since.
  sft_id target;         ///< The order's target, or 0.
  uint64_t unit_data;    ///< The unit's user data.
  uint64_t order_data;   ///< The order's user data.
  uint32_t orders_left;  ///< One that the unit goes on following counts.
  bool reached;          ///< False if it was kept from the goal, or if the target was removed.
  uint64_t reserved[2];  ///< Zeros.
} sft_arrival;

/// The arrivals of the last step. `count` may exceed `capacity`.
SFT_API sft_status sft2_arrivals(const sft2_world* world, sft_arrival* arrivals, size_t capacity,
                                 size_t* count);
SFT_API sft_status sft3_arrivals(const sft3_world* world, sft_arrival* arrivals, size_t capacity,
                                 size_t* count);
// NOLINTEND(modernize-use-using)
