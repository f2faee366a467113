/// Placing buildings on a grid.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/world2.hpp>

namespace surefoot::kit {

/// How many cells a building covers. A building's `place` is its top left cell.
struct Footprint {
  std::int32_t columns = 1;
  std::int32_t rows = 1;
};

/// Why a building cannot stand somewhere. Of several reasons, the first is given.
enum class Obstacle : std::uint8_t { none, off_map, ground, building, unit };

/// The reason in English, such as "a unit is in the way".
const char* describe(Obstacle obstacle);

/// The cells on which a game builds, and the layers of what can be in the way.
struct BuildGrid {
  /// Cell (0, 0) starts at the minimum corner.
  Box2 map = {};
  double cell_size = 1;
  std::uint32_t ground_layers = 0;
  std::uint32_t building_layers = 0;
  std::uint32_t unit_layers = 0;

  /// The place that puts a building's middle nearest to a point.
  [[nodiscard]] Cell snap(Vec2 point, Footprint footprint = {}) const;
  /// The ground that a building covers.
  [[nodiscard]] Box2 area(Cell place, Footprint footprint = {}) const;
  /// Touching is allowed; overlapping by more than a thousandth of a cell is not.
  [[nodiscard]] Obstacle check(const World2& world, Cell place, Footprint footprint = {}) const;
};

/// The first `limit` cells of a dragged wall, with both its ends. Each shares a side with the next,
/// so a slanted wall has no gaps at its corners.
std::vector<Cell> cells_between(Cell from, Cell to, std::size_t limit = 4096);

}  // namespace surefoot::kit
