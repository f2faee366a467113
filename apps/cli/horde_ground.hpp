// A map as a horde uses it: its walls, its goal, and the places where units can start.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/flow_field.hpp>
#include <surefoot/level2.hpp>

#include "common/random.hpp"

namespace surefoot::app {

class HordeGround {
 public:
  /// `map` is in tiles and must outlive it; `name` is for messages. Without a `goal` it takes the
  /// middle of the largest open region. Throws `InputError`.
  HordeGround(const Level2& map, std::string name, double radius, std::optional<Vec2> goal);

  /// The map's solids, and a fence round it.
  World2& world() { return world_; }
  [[nodiscard]] const FlowField& field() const { return field_; }
  [[nodiscard]] Vec2 goal() const { return goal_; }

  /// `count` places that are apart, clear of walls and spread over the ground from which the goal
  /// can be reached. If there is no room for so many, as many as there is room for.
  [[nodiscard]] std::vector<Vec2> spread(std::uint64_t count, Random& random) const;

 private:
  /// Rows of points. If it is `staggered`, every other row is shifted by half a step.
  struct Lattice {
    Vec2 step;
    bool staggered = false;
  };

  [[nodiscard]] std::vector<Vec2> free_points(const Lattice& lattice) const;
  [[nodiscard]] bool is_free(Vec2 point) const;
  [[nodiscard]] bool is_start(Vec2 point) const;
  void aim_at(Vec2 goal);
  Vec2 middle_of_largest_region();

  const Level2& map_;
  std::string name_;
  double radius_, cell_size_;
  World2 world_;
  FlowField field_;
  Vec2 goal_;
};

}  // namespace surefoot::app
