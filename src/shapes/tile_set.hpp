// The geometry of each tile number of a grid. It is measured from the cell's corner that is lowest
// in the grid's own space, after the grid's scale and before its pose.
#pragma once

#include <surefoot/tile_grid.hpp>

#include "base/memory.hpp"
#include "shapes/pieces.hpp"

namespace surefoot::detail {

// One side of a straight edge.
struct TileEdge {
  Vec2 a, b;
  Vec2 normal;  // Unit, away from the solid.
  std::uint32_t part = 0;
};

// An area, as a closed run of edges.
struct TileArea {
  Array<TileEdge> edges;
  Box2 bounds = empty_box<2>();
  bool round = false;  // The edges are only chords of its one piece.
};

struct TileShape {
  Shape2 shape;  // Owns the data that the pieces borrow.
  Array<Piece<2>> pieces;
  Array<std::uint8_t>
      has_faces;  // For each piece, whether it is part of an area that is not round.
  Array<TileArea> areas;
  Array<TileEdge> lone_edges;  // The solid sides of the pieces that have no area.
  Box2 bounds = empty_box<2>();
  bool full = false;  // It is just the whole cell.
};

struct TileSet {
  // By tile number. `tile::empty` and the numbers that name nothing have no pieces.
  Array<TileShape> by_tile;
  // How far any tile reaches beyond its cell, in the grid's own space: `min` is zero or less.
  Box2 overhang = {};
  // Some area has only its edges for pieces.
  bool has_concave = false;
};

// The geometry of the built-in tiles and of `custom`, which holds no errors and no grids.
Result<TileSet> make_tile_set(Vec2 cell_size, std::span<const Shape2> custom, Vec2 scale);

}  // namespace surefoot::detail
