// Where a map's cells are, in pixels, in each orientation.
#pragma once

#include <vector>

#include <surefoot/level2.hpp>

#include "map/plane.hpp"

namespace surefoot::loaders {

// Refuses a size past the limit.
void check_grid_size(std::uint64_t columns, std::uint64_t rows);

// The size of the box in which a cell's tile is drawn.
Vec2 cell_box_size(const Level2& level);

// That box's top left. Tiles hang from its bottom left.
Vec2 cell_corner(const Level2& level, Cell cell);

// The corners of a cell's ground, from `cell_corner`.
std::vector<Vec2> cell_outline(const Level2& level);

// The size of upright cells of which each has at most one of the map's cells for its own.
Vec2 cell_pitch(const Level2& level);

// The box round the ground of all cells from `first` to `last`.
Box2 box_round_cells(const Level2& level, Cell first, Cell last);

// From the coordinates in which objects are stored to where they are drawn.
Affine2 object_projection(const Level2& level);

}  // namespace surefoot::loaders
