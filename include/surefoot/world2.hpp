/// The 2D world. X runs right and Y runs down, as in tile maps and on screens.
#pragma once

#include <surefoot/tile_grid.hpp>
#include <surefoot/world.hpp>

namespace surefoot {

/// Bodies, queries and events (see `Scene`) and characters (see `World`) in the plane.
class World2 : public World<2> {
 public:
  /// Changes one cell of a body whose shape is a tile grid, in constant time. Other copies of the
  /// shape keep their tiles: if there are any, the body first gets a grid of its own.
  Status set_tile(BodyId body, Cell cell, Tile tile);
  /// What a cell of such a body holds.
  [[nodiscard]] Result<Tile> tile(BodyId body, Cell cell) const;
  /// The cell of such a body that a point of the world is in. Outside the grid it is a miss.
  [[nodiscard]] Found<Cell> cell_at(BodyId body, Vec2 point) const;
};

}  // namespace surefoot
