/// A grid of tiles as one 2D shape.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/shape.hpp>

namespace surefoot {

/// What a cell holds. Hits report it as their `material`.
using Tile = std::uint16_t;

/// The tiles that every grid knows. Y runs down, so a cell's top is its lower Y.
namespace tile {
inline constexpr Tile empty = 0;
inline constexpr Tile solid = 1;
/// The cell's top edge, solid only from above.
inline constexpr Tile one_way = 2;
/// Solid below the line from the bottom left to the top right: `/`.
inline constexpr Tile slope_up = 3;
/// Solid below the line from the top left to the bottom right.
inline constexpr Tile slope_down = 4;
/// The number of `TileGridDef::shapes[0]`.
inline constexpr Tile first_custom = 8;
}  // namespace tile

/// A place in a grid.
struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend constexpr bool operator==(Cell a, Cell b) {
    return a.column == b.column && a.row == b.row;
  }
};

/// The most cells of one grid.
inline constexpr std::uint32_t max_grid_cells = 1U << 28;
/// The most shapes of one grid.
inline constexpr std::uint32_t max_custom_tiles = 65'536 - tile::first_custom;
/// The most convex parts and edges of one of those shapes.
inline constexpr std::uint32_t max_tile_pieces = 10'000;

/// Cell (c, r) covers the box of `cell_size` whose minimum corner is `origin + (c, r) * cell_size`.
/// Outside the grid there is nothing. The data is copied.
struct TileGridDef {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  /// Row after row. Empty means that all are `tile::empty`.
  std::span<const Tile> tiles = {};
  /// In world units: 1 to count in tiles, or such as 16 to count in pixels.
  Vec2 cell_size = {1, 1};
  /// The minimum corner of cell (0, 0).
  Vec2 origin = {};
  /// What the tiles from `tile::first_custom` on are: any shapes but grids, in world units from a
  /// cell's minimum corner. They may reach beyond their cell.
  std::span<const Shape2> shapes = {};
};

/// Builds a grid. A hit's `primitive` is its cell: `row * columns + column`. Its `part` is the
/// piece of the tile.
Result<Shape2> make_tile_grid(const TileGridDef& grid);

/// What a grid was made from, with its tiles as they are now, before any `placed` or `scaled`. The
/// lists are the shape's own, and last while it does. Fails for any other shape.
Result<TileGridDef> tile_grid_of(const Shape2& grid);

}  // namespace surefoot
