// A map prepared for `surefoot horde`: its world, flow field, goal and spawn points.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/flow_field.hpp>
#include <surefoot/level2.hpp>

#include "common/random.hpp"

namespace surefoot::app {

class HordeMap {
 public:
  /// `map` is in tiles and must outlive this object; `name` is for messages. The default goal is
  /// the middle of the largest open region. Throws `InputError`.
  HordeMap(const Level2& map, std::string name, double radius, std::optional<Vec2> goal);

  /// The map's solids, and a fence round it.
  World2& world() { return world_; }
  [[nodiscard]] const FlowField& field() const { return field_; }
  [[nodiscard]] Vec2 goal() const { return goal_; }

  /// `count` positions that overlap neither walls nor each other, spread over the area from which
  /// the goal can be reached. Fewer if there is no room for them all.
  [[nodiscard]] std::vector<Vec2> spawn_points(std::uint64_t count, Random& random) const;

 private:
  /// A regular grid of points. If `staggered`, every other row is shifted by half a step.
  struct Lattice {
    Vec2 step;
    bool staggered = false;
  };

  [[nodiscard]] std::vector<Vec2> free_points(const Lattice& lattice) const;
  [[nodiscard]] bool is_free(Vec2 point) const;
  [[nodiscard]] bool is_start(Vec2 point) const;
  void set_goal(Vec2 goal);
  Vec2 middle_of_largest_region();

  const Level2& map_;
  std::string name_;
  double radius_, cell_size_;
  World2 world_;
  FlowField field_;
  Vec2 goal_;
};

}  // namespace surefoot::app
