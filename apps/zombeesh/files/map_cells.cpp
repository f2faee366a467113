#include "zombeesh/files/map_cells.hpp"

#include <algorithm>
#include <utility>

#include "common/errors.hpp"

namespace zombeesh {
namespace {

// A shape that reaches less than this fraction into a cell does not block it.
constexpr double touch_fraction = 0.02;

bool has_only_square_tiles(const surefoot::Level2& level) {
  const surefoot::TileGridDef grid = *surefoot::tile_grid_of(level.grid);
  return level.orientation == surefoot::Orientation::orthogonal && !level.rest &&
         level.tile_size.x == level.tile_size.y &&
         std::all_of(grid.tiles.begin(), grid.tiles.end(),
                     [](surefoot::Tile tile) { return tile <= surefoot::tile::solid; });
}

// Part of a cell, given in fractions of its side.
Box2 part_of(const CellFrame& frame, Cell cell, Vec2 low, Vec2 high) {
  const Vec2 corner = {1.0 * cell.column, 1.0 * cell.row};
  return {frame.origin + (corner + low) * frame.cell_size,
          frame.origin + (corner + high) * frame.cell_size};
}

}  // namespace

MapCells::MapCells(const surefoot::Level2& level, const std::string& name)
    : level_(level), water_(level.layer("water")), only_whole_tiles_(has_only_square_tiles(level)) {
  surefoot::app::require(level.add_to(solids_), name);
}

Ground MapCells::ground_of(const Box2& cell) const {
  const Cell tile = level_.cell_at((cell.min + cell.max) / 2);
  // The corners of the box round an isometric map are not ground.
  const bool on_map =
      level_.infinite || level_.width == 0 || level_.height == 0 ||
      (tile.column >= 0 && tile.row >= 0 && std::cmp_less(tile.column, level_.width) &&
       std::cmp_less(tile.row, level_.height));
  if (!on_map) return Ground::water;
  if (!solids_.overlap_any(cell)) return Ground::open;
  return water_ != nullptr && water_->tile(tile) != 0 ? Ground::water : Ground::rock;
}

Grid<Ground> MapCells::ground_in(const CellFrame& frame) const {
  Grid<Ground> ground(frame.columns, frame.rows, Ground::open);
  for (int i = 0; i < frame.columns * frame.rows; ++i) {
    const Cell cell = {i % frame.columns, i / frame.columns};
    ground[cell] = ground_of(part_of(frame, cell, {touch_fraction, touch_fraction},
                                     {1 - touch_fraction, 1 - touch_fraction}));
  }
  if (!only_whole_tiles_) add_thin_walls(ground, frame);
  return ground;
}

// A thin wall along the border of two open cells reaches into neither, so block one of them.
void MapCells::add_thin_walls(Grid<Ground>& ground, const CellFrame& frame) const {
  const Grid<Ground> before = ground;
  const auto is_open = [&](Cell cell) { return before.get(cell, Ground::rock) == Ground::open; };
  for (int i = 0; i < frame.columns * frame.rows; ++i) {
    const Cell cell = {i % frame.columns, i / frame.columns};
    if (!is_open(cell)) continue;
    const Box2 left = part_of(frame, cell, {-touch_fraction, 2 * touch_fraction},
                              {touch_fraction, 1 - 2 * touch_fraction});
    const Box2 top = part_of(frame, cell, {2 * touch_fraction, -touch_fraction},
                             {1 - 2 * touch_fraction, touch_fraction});
    if ((is_open({cell.column - 1, cell.row}) && solids_.overlap_any(left)) ||
        (is_open({cell.column, cell.row - 1}) && solids_.overlap_any(top))) {
      ground[cell] = Ground::rock;
    }
  }
}

Vec2 MapCells::open_point_near_middle(const Box2& extent) const {
  constexpr int samples = 127;
  const Vec2 middle = (extent.min + extent.max) / 2;
  const Vec2 step = (extent.max - extent.min) / samples;
  std::optional<Vec2> best;
  for (int i = 0; i < samples * samples; ++i) {
    const Vec2 sample = center_of({i % samples, i / samples});
    const Vec2 point = extent.min + Vec2{sample.x * step.x, sample.y * step.y};
    if (best && distance(*best, middle) <= distance(point, middle)) continue;
    if (ground_of({point, point}) == Ground::open) best = point;
  }
  return best.value_or(middle);
}

}  // namespace zombeesh
