// Turns the squares that block into one tile grid. They come from layers with different grid sizes
// and offsets, in levels that need not be aligned with each other.
#pragma once

#include <surefoot/level2.hpp>

#include "map/shape_builder.hpp"

namespace surefoot::loaders::ldtk {

// Squares of one size in a row, side by side. In whole pixels.
struct SquareRun {
  Vec2 corner;
  double side = 0;
  std::uint32_t count = 1;
  bool one_way = false;
};

// What the grid cannot hold is added to `rest`.
Shape2 grid_of_squares(std::span<const SquareRun> runs, const Level2& map,
                       ShapeBuilder& shape_builder, std::vector<Shape2>& rest);

}  // namespace surefoot::loaders::ldtk
