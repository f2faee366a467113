/// The 2D world. X runs right and Y runs down, as in tile maps and on screens.
#pragma once

#include <surefoot/crowd.hpp>
#include <surefoot/orders.hpp>
#include <surefoot/tile_grid.hpp>
#include <surefoot/world.hpp>

namespace surefoot {

namespace detail {
struct Flow;
}

/// Bodies, queries and events (see `Scene`) and characters (see `World`) in the plane.
class World2 : public World<2> {
 public:
  /// Changes one cell of a body whose shape is a tile grid, in constant time. Other copies of the
  /// shape keep their tiles: if there are any, the body first gets a grid of its own.
  Status set_tile(BodyId body, Cell cell, Tile tile);
  /// What a cell of such a body holds.
  [[nodiscard]] Result<Tile> tile(BodyId body, Cell cell) const;
  /// The cell of such a body that a point of the world is in. Outside the grid it is a miss.
  [[nodiscard]] Found<Cell> cell_at(BodyId body, Vec2 point) const;

  /// Adds a unit to the world's crowd. The next query sees it, and `remove` takes it out again.
  Result<UnitId> add_unit(const UnitDef& def);
  /// Reads a unit back; and just its position.
  [[nodiscard]] Result<UnitInfo> unit(UnitId unit) const;
  [[nodiscard]] Result<Vec2> unit_position(UnitId unit) const;
  /// Replaces all of a unit's settings. A new position is a teleport.
  Status set_unit(UnitId unit, const UnitDef& def);
  /// Each changes one thing; see `UnitDef`.
  Status set_wanted_velocity(UnitId unit, Vec2 velocity);
  Status set_holding(UnitId unit, bool holding);
  Status set_blocked_by(UnitId unit, std::uint32_t mask);
  Status set_passes_through(UnitId unit, std::uint32_t mask);

  /// Adds a velocity, in world units a second, that fades evenly over the next quarter of a second
  /// of steps. So a free unit goes an eighth of it. It shoves the units in its way, but none with
  /// 1.8 times its radius or more. A unit that is `holding` is neither knocked nor shoved.
  Status knock_back(UnitId unit, Vec2 velocity);

  /// Batches. The lists must have the same length. One bad element fails the whole call, and the
  /// error has its index. Setting uses threads only if the units are in the order of their indices,
  /// as `list_units` gives them.
  Status set_wanted_velocities(std::span<const UnitId> units, std::span<const Vec2> velocities,
                               const Executor& executor = {});
  Status unit_positions(std::span<const UnitId> units, std::span<Vec2> positions,
                        const Executor& executor = {}) const;
  Status unit_velocities(std::span<const UnitId> units, std::span<Vec2> velocities,
                         const Executor& executor = {}) const;

  /// Moves all units for `dt` seconds, at most 10,000. It is deterministic on any executor. Under a
  /// microsecond, nothing happens.
  Status step_crowd(double dt, const Executor& executor = {});

  /// Sends units to a point or after a target, in place of any orders that they have. `speeds` is
  /// empty, or has each unit's own. From then on each `step_crowd` sets their wanted velocities,
  /// and overwrites what the game has set. A unit that is `holding` keeps its orders for later.
  Status give_order(std::span<const UnitId> units, const Order2& order,
                    std::span<const double> speeds = {});
  Status give_order(UnitId unit, const Order2& order) { return give_order({&unit, 1}, order); }
  /// The same, but each unit first carries out the orders that it has: for waypoints.
  Status queue_order(std::span<const UnitId> units, const Order2& order,
                     std::span<const double> speeds = {});
  Status queue_order(UnitId unit, const Order2& order) { return queue_order({&unit, 1}, order); }
  /// Drops all their orders, with no arrival, and sets their wanted velocities to zero.
  Status cancel_orders(std::span<const UnitId> units);
  Status cancel_orders(UnitId unit) { return cancel_orders({&unit, 1}); }
  /// A paused unit stops and keeps its orders, and the game may set its wanted velocity. The pause
  /// ends with `give_order` too. Units with no orders stay as they are.
  Status pause_orders(std::span<const UnitId> units, bool paused);
  Status pause_orders(UnitId unit, bool paused) { return pause_orders({&unit, 1}, paused); }
  /// How many orders a unit has; and the first of them, beginning with the current one.
  [[nodiscard]] Result<std::size_t> list_orders(UnitId unit, std::span<OrderInfo2> list = {}) const;
  /// Those of the last step, in order of the unit's index. They last until the next step, `restore`
  /// or `load`, whatever orders are given meanwhile.
  [[nodiscard]] std::span<const Arrival> arrivals() const;

  /// How many units there are; and the first of them by index. `body_count` leaves them out.
  [[nodiscard]] std::size_t unit_count() const;
  std::size_t list_units(std::span<UnitId> list) const;
  /// The same for the units that were crushed in the last step; see `UnitInfo::crushed`. It reads
  /// no other units.
  std::size_t crushed_units(std::span<UnitId> list) const;

 private:
  friend struct detail::Flow;
};

}  // namespace surefoot
