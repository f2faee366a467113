#include "navigation/substitute_goals.hpp"

#include <cmath>

namespace surefoot::detail {

void SubstituteGoals::set_goals(const WalkableGrid& grid, std::span<const Vec2> goals) {
  if (grid.def().stop_if_unreachable) return;
  all_invalid_ = all_invalid_ || goals.size() != goals_.size();
  goals_.resize(goals.size());
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const Vec2 at = grid.in_cells(goals[i]);
    const Vec2 rounded = {std::floor(at.x) + 0.5, std::floor(at.y) + 0.5};
    if (std::exchange(goals_[i], rounded) != rounded) all_invalid_ = true;
  }
}

// Appends the cells that are connected to `first`.
void SubstituteGoals::flood(const WalkableGrid& grid, std::uint32_t first) {
  const auto add = [this](std::uint32_t cell) {
    if (std::exchange(is_flooded_[cell], std::uint8_t{1}) == 0) flooded_.push_back(cell);
  };
  is_flooded_.resize(grid.size());
  std::size_t next = flooded_.size();
  for (add(first); next < flooded_.size(); ++next) {
    const std::uint32_t cell = flooded_[next];
    for (int dir = 0; dir < 8; ++dir) {
      if (grid.is_linked(cell, dir)) add(grid.neighbour(cell, dir));
    }
  }
}

// Ties go to the lowest cell, so the order of `area` changes nothing.
std::uint32_t SubstituteGoals::nearest_to_goals(const WalkableGrid& grid,
                                                std::span<const std::uint32_t> area) const {
  std::uint32_t best = WalkableGrid::nowhere;
  double least = infinity;
  // No cell near one that is far from all goals needs measuring. The spare cell covers rounding.
  Vec2 measured;
  double skipped_radius = 0;
  for (const std::uint32_t cell : area) {
    // The goals are outside the area, so the nearest cell is on its edge.
    if (grid.links(cell) == 0xff) continue;
    const Vec2 at = anchor_in_cells(grid.cell_of(cell), grid.anchor(cell));
    if (norm(at - measured) < skipped_radius) continue;
    double gap_squared = infinity;
    for (const Vec2 goal : goals_) gap_squared = min(gap_squared, norm_squared(goal - at));
    const double gap = sqrt(gap_squared);
    if (gap < least || (gap == least && cell < best)) best = cell;
    least = min(least, gap);
    measured = at;
    skipped_radius = gap - least - 1;
  }
  return best;
}

// An area that has split off, merged or lost its goal holds an invalid cell. A substitute in an
// area that has since reached a goal has no effect, and stays until the area is cut off again.
void SubstituteGoals::update(const WalkableGrid& grid, IntegrationField& integration) {
  const auto check_area = [&](std::uint32_t first) {
    if (integration.time(first) < substitute_time) return;
    if (grid.anchor(first) == Anchor::none) return integration.set_substitute(first, false);
    const std::size_t begin = flooded_.size();
    flood(grid, first);
    const std::span<const std::uint32_t> area = std::span(flooded_).subspan(begin);
    const std::uint32_t nearest = nearest_to_goals(grid, area);
    for (const std::uint32_t cell : area) integration.set_substitute(cell, cell == nearest);
  };
  if (all_invalid_ && !grid.def().stop_if_unreachable) {
    for (std::uint32_t cell = 0; cell < grid.size(); ++cell) check_area(cell);
  } else if (!goals_.empty()) {
    for (const std::uint32_t cell : invalid_) check_area(cell);
  }
  for (const std::uint32_t cell : flooded_) is_flooded_[cell] = 0;
  flooded_.clear();
  invalid_.clear();
  all_invalid_ = false;
  integration.propagate(grid);
}

}  // namespace surefoot::detail
