// Where a map's cells are, in pixels, in each orientation.
#pragma once

#include <vector>

#include <surefoot/level2.hpp>

#include "map/math2.hpp"

namespace surefoot::loaders {

// Fails if the grid has more cells than the limit.
void check_grid_size(std::uint64_t columns, std::uint64_t rows);

// The size of the box in which a cell's tile is drawn.
Vec2 cell_box_size(const Level2& level);

// That box's top left. Tile images are aligned to its bottom left.
Vec2 cell_corner(const Level2& level, Cell cell);

// A cell's polygon, relative to `cell_corner`.
std::vector<Vec2> cell_outline(const Level2& level);

// The cell size of an axis-aligned grid in which each cell corresponds to at most one map cell.
Vec2 cell_pitch(const Level2& level);

// The bounding box of all cells from `first` to `last`.
Box2 bounding_box_of_cells(const Level2& level, Cell first, Cell last);

// From the coordinates in which objects are stored to where they are drawn.
Affine2 object_projection(const Level2& level);

}  // namespace surefoot::loaders
