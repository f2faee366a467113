// Each connected area of a flow field that reaches no goal gets a substitute: its own cell that is
// nearest to a goal in a straight line.
#pragma once

#include "navigation/integration_field.hpp"

namespace surefoot::detail {

class SubstituteGoals {
 public:
  // These record which areas `update` has to look at.
  void set_goals(const WalkableGrid& grid, std::span<const Vec2> goals);
  void invalidate(std::uint32_t cell) { invalid_.push_back(cell); }
  void invalidate_all() { all_invalid_ = true; }

  // `integration` has been propagated, and is again afterwards.
  void update(const WalkableGrid& grid, IntegrationField& integration);

 private:
  void flood(const WalkableGrid& grid, std::uint32_t first);
  std::uint32_t nearest_to_goals(const WalkableGrid& grid,
                                 std::span<const std::uint32_t> area) const;

  // In cells, and rounded to their centres, so that a goal costs nothing while it moves within one.
  Array<Vec2> goals_;
  Array<std::uint32_t> invalid_;
  bool all_invalid_ = false;
  // Scratch space: the areas of this update, one after another, and a mark for each of their cells.
  Array<std::uint32_t> flooded_;
  Array<std::uint8_t> is_flooded_;
};

}  // namespace surefoot::detail
