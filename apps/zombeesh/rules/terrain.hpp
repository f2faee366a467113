// The ground that a game is played on. The rules know a map only in this form, and a save holds
// all of it, so a save does not need the map's file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <surefoot/callback.hpp>
#include <surefoot/tile_grid.hpp>

namespace zombeesh {

using surefoot::Box2;
using surefoot::Cell;
using surefoot::Vec2;

inline constexpr int max_terrain_side = 2048, max_lairs = 16, max_map_barrels = 2000;

enum class Ground : std::uint8_t {
  open,
  rock,   ///< Stops feet, sight and shots.
  water,  ///< Stops feet only.
};

/// A value for each cell. Cell (0, 0) covers the square from (0, 0) to (1, 1) of the world.
template <class T>
struct Grid {
  Grid() = default;
  Grid(int width, int height, T value)
      : columns(width), rows(height), cells(std::size_t(width) * height, value) {}

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.column >= 0 && cell.row >= 0 && cell.column < columns && cell.row < rows;
  }
  /// Returns `outside` for cells beyond the edge.
  [[nodiscard]] T get(Cell cell, T outside) const {
    return contains(cell) ? cells[std::size_t(cell.row) * columns + cell.column] : outside;
  }
  T& operator[](Cell cell) { return cells[std::size_t(cell.row) * columns + cell.column]; }

  int columns = 0, rows = 0;
  std::vector<T> cells;
};

struct Terrain {
  Grid<Ground> ground;
  /// The base's top left cell.
  Cell base;
  /// Where zombies come from.
  std::vector<Cell> lairs;
  /// The barrels that a new game starts with.
  std::vector<Cell> barrels;

  [[nodiscard]] bool is_open(Cell cell) const {
    return ground.get(cell, Ground::rock) == Ground::open;
  }
  [[nodiscard]] bool is_open(Cell corner, int side) const;
  [[nodiscard]] Box2 bounds() const { return {{}, {1.0 * ground.columns, 1.0 * ground.rows}}; }
};

inline Vec2 center_of(Cell cell) { return {cell.column + 0.5, cell.row + 0.5}; }
inline Cell cell_of(Vec2 point) {
  const auto floor = [](double exact) {
    const int whole = static_cast<int>(std::clamp(exact, -1e6, 1e6));
    return exact < whole ? whole - 1 : whole;
  };
  return {floor(point.x), floor(point.y)};
}

/// Walking distances from a cell over open ground, by breadth-first search to four neighbours.
class DistanceMap {
 public:
  static constexpr int unreached = -1;

  /// Reaches nothing if `start` is not open.
  DistanceMap(const Terrain& terrain, Cell start);

  /// How many steps from the start a cell is.
  [[nodiscard]] int steps(Cell cell) const { return steps_.get(cell, unreached); }
  /// The reached cells, nearest first.
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }

 private:
  Grid<int> steps_;
  std::vector<Cell> cells_;
};

/// A short breadth-first search without a grid: up to `count` cells, no more than `max_steps` from
/// `start`, through cells that pass `is_free`.
std::vector<Cell> cells_near(Cell start, std::size_t count, int max_steps,
                             surefoot::Callback<bool(Cell)> is_free);

inline std::array<Cell, 4> neighbours(Cell cell) {
  const auto [column, row] = cell;
  return {{{column + 1, row}, {column, row + 1}, {column - 1, row}, {column, row - 1}}};
}

}  // namespace zombeesh
