// The density of zombies, so that they can steer toward free space.
#pragma once

#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

/// Counts zombies in blocks of two cells by two. A block holds about nine.
class DensityGrid {
 public:
  explicit DensityGrid(const Terrain& terrain)
      : counts_(terrain.ground.columns / 2 + 1, terrain.ground.rows / 2 + 1, 0) {}

  /// Clears only the blocks in use, since the map may be huge and the zombies few.
  void clear() {
    for (const Cell block : used_) counts_[block] = 0;
    used_.clear();
  }

  void add(Vec2 at) {
    if (counts_.contains(block_of(at)) && counts_[block_of(at)]++ == 0)
      used_.push_back(block_of(at));
  }

  [[nodiscard]] int count_at(Vec2 at) const { return counts_.get(block_of(at), 0); }

 private:
  static Cell block_of(Vec2 at) { return cell_of(at / 2); }

  Grid<int> counts_;
  std::vector<Cell> used_;
};

}  // namespace zombeesh
