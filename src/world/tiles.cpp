// The calls of `World2` that read and change the tiles of a body.
#include <surefoot/world2.hpp>

#include "base/float_env.hpp"
#include "scene/bodies.hpp"
#include "shapes/tile_grid.hpp"

namespace surefoot {
namespace {

using detail::TileGrid;

Result<const TileGrid*> grid_of(const detail::Body<2>* body) {
  if (body == nullptr) return detail::stale_body;
  const TileGrid* grid = detail::tile_grid_in(body->shape);
  if (grid == nullptr) return detail::not_a_grid;
  return grid;
}

Result<const TileGrid*> grid_with(const detail::Body<2>* body, Cell cell) {
  Result<const TileGrid*> grid = grid_of(body);
  if (grid && !(*grid)->contains(cell)) return detail::invalid("the cell is outside the grid");
  return grid;
}

}  // namespace

Status World2::set_tile(BodyId body, Cell cell, Tile tile) {
  const detail::DefaultFloatEnv float_env;
  const detail::Body<2>* found = bodies().find(body);
  const Result<const TileGrid*> grid = grid_with(found, cell);
  if (!grid) return grid.error();
  if (!(*grid)->knows(tile)) return detail::unknown_tile;
  if ((*grid)->tile(cell) == tile) return {};
  const Box2 region =
      detail::placement_of(found->shape, found->pose).to_world((*grid)->reach_of(cell));
  bodies().edit(body, region, [&](Shape2& shape) { TileGrid::set_tile(shape, cell, tile); });
  return {};
}

Result<Tile> World2::tile(BodyId body, Cell cell) const {
  const Result<const TileGrid*> grid = grid_with(bodies().find(body), cell);
  if (!grid) return grid.error();
  return (*grid)->tile(cell);
}

Found<Cell> World2::cell_at(BodyId body, Vec2 point) const {
  const detail::DefaultFloatEnv float_env;
  const detail::Body<2>* found = bodies().find(body);
  const Result<const TileGrid*> grid = grid_of(found);
  if (!grid) return grid.error();
  if (!detail::in_range(point)) return detail::bad_coordinate();
  const auto cell =
      (*grid)->cell_at(detail::placement_of(found->shape, found->pose).to_local(point));
  if (!cell) return {};
  return *cell;
}

}  // namespace surefoot
