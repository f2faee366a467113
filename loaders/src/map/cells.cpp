#include "map/cells.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {

Vec2 loaders::to_units(const Level2& level, Vec2 pixels) {
  return {pixels.x / level.pixels_per_unit.x, pixels.y / level.pixels_per_unit.y};
}

Vec2 Level2::cell_center(Cell cell) const {
  return loaders::to_units(*this,
                           {(cell.column + 0.5) * tile_size.x, (cell.row + 0.5) * tile_size.y});
}

Cell Level2::cell_at(Vec2 point) const {
  const auto index = [&](int axis) {
    const double cells = std::floor(point[axis] * pixels_per_unit[axis] / tile_size[axis]);
    return static_cast<std::int32_t>(cells > -1e9 ? std::min(cells, 1e9) : -1e9);
  };
  return {index(0), index(1)};
}

}  // namespace surefoot
