#include "zombeesh/rules/terrain.hpp"

#include <set>
#include <utility>

namespace zombeesh {

bool Terrain::is_open(Cell corner, int side) const {
  for (int i = 0; i < side * side; ++i) {
    if (!is_open({corner.column + i % side, corner.row + i / side})) return false;
  }
  return true;
}

DistanceMap::DistanceMap(const Terrain& terrain, Cell start)
    : steps_(terrain.ground.columns, terrain.ground.rows, unreached) {
  if (!terrain.is_open(start)) return;
  steps_[start] = 0;
  cells_.push_back(start);
  for (std::size_t done = 0; done < cells_.size(); ++done) {
    const Cell from = cells_[done];
    for (const Cell next : neighbours(from)) {
      if (!terrain.is_open(next) || steps_[next] != unreached) continue;
      steps_[next] = steps_[from] + 1;
      cells_.push_back(next);
    }
  }
}

std::vector<Cell> cells_near(Cell start, std::size_t count, int max_steps,
                             surefoot::Callback<bool(Cell)> is_free) {
  std::vector<Cell> found;
  std::set<std::pair<int, int>> seen;
  const auto visit = [&](Cell cell) {
    if (found.size() < count && seen.emplace(cell.column, cell.row).second && is_free(cell)) {
      found.push_back(cell);
    }
  };
  visit(start);
  std::size_t done = 0;
  for (int step = 0; step < max_steps; ++step) {
    for (const std::size_t ring_end = found.size(); done < ring_end; ++done) {
      for (const Cell next : neighbours(found[done])) visit(next);
    }
  }
  return found;
}

}  // namespace zombeesh
