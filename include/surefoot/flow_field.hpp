/// Pathfinding in 2D: flow fields for any number of units at once, and A* for a single path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <surefoot/world2.hpp>

namespace surefoot {

/// The most cells of one flow field, and the greatest cost of one.
inline constexpr std::uint32_t max_flow_cells = 1U << 26;
inline constexpr std::uint32_t max_flow_cost = 255;

/// The area that a flow field covers, and the units that it is for.
struct FlowFieldDef {
  /// Cells start at its minimum corner. For a tile map, give the map's bounds.
  Box2 region = {};
  /// In world units: a tile, as a rule. Among thin walls, at most twice `radius`.
  double cell_size = 1;
  /// Passages that are too narrow for a unit of this radius are closed.
  double radius = 0.4;
  /// Solid bodies in these layers are walls.
  std::uint32_t blocked_by = ~0U;
  /// Where no goal can be reached, the direction leads to the place nearest to one that can. With
  /// this it is zero there instead, which saves that work.
  bool stop_if_unreachable = false;
};

/// The direction from every point to the nearest of some goals. New goals, costs and walls take
/// effect in `update`. The const calls allocate nothing and may run on many threads at once.
class FlowField {
 public:
  /// It covers nothing; see `make_flow_field`. So does one that has been moved from.
  FlowField() = default;
  ~FlowField();
  FlowField(FlowField&& other) noexcept;
  FlowField& operator=(FlowField&& other) noexcept;

  /// Replaces the goals. Ground within `reach` of one counts as arrived, which suits a goal inside
  /// a building. So does the ground nearest to it, if there is any within two cells and a radius.
  Status set_goals(std::span<const Vec2> goals, double reach = 0);
  Status set_goal(Vec2 goal, double reach = 0);

  /// Makes the cells whose centres are in `area` count `cost` times their length, from 1 (as at
  /// first) to `max_flow_cost`: for mud, or for a wall that is not in `blocked_by` and can be
  /// broken.
  Status set_cost(const Box2& area, std::uint32_t cost);

  /// Updates the field incrementally for what has changed, with exactly the result of a new field.
  /// `world` must be the one that the field was made from. A goal that enters another cell changes
  /// the whole field; to chase something on a large map, see `Order::target`.
  void update(const World2& world);

  /// The unit heading toward the nearest goal. If none can be reached from `point`, it leads to the
  /// place nearest to one that can, and is zero within a quarter of a cell of that. It is also zero
  /// exactly on a goal, and over two cells outside the field. Nearer than that it leads back in.
  [[nodiscard]] Vec2 direction(Vec2 point) const;
  /// The same for many points, times `speed`: what `World2::set_wanted_velocities` takes.
  Status velocities(std::span<const Vec2> points, double speed, std::span<Vec2> velocities,
                    const Executor& executor = {}) const;

  /// How far the nearest goal is by the best way, costs included, to about a cell. Empty where no
  /// goal can be reached.
  [[nodiscard]] std::optional<double> distance(Vec2 point) const;

  /// A short path between any two points, by A*, whatever the goals. It calls `update` first. A
  /// unit can go straight from `from` to the first waypoint, and from each to the next. The last is
  /// `to`, or the ground nearest to it, as for a goal. Returns the number of waypoints, which may
  /// be more than the list holds, and 0 if there is no path.
  Result<std::size_t> find_path(const World2& world, Vec2 from, Vec2 to, std::span<Vec2> waypoints);

 private:
  friend Result<FlowField> make_flow_field(const World2& world, const FlowFieldDef& def);
  detail::Flow* flow_ = nullptr;
};

/// Makes a field from the world's walls. It has no goals yet.
Result<FlowField> make_flow_field(const World2& world, const FlowFieldDef& def);

}  // namespace surefoot
