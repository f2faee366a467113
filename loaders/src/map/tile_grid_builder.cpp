#include "map/tile_grid_builder.hpp"

#include <cmath>

#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

// Positions are snapped to this many steps per pixel, so that rounding errors create no new tile
// kinds.
constexpr double steps_per_pixel = 0x1p16;
// A collider larger than this, along either axis, goes into `rest` instead of the grid.
constexpr double max_collider_cells = 4;

Vec2 rounded(Vec2 pixels) {
  return Vec2{std::round(pixels.x * steps_per_pixel), std::round(pixels.y * steps_per_pixel)} /
         steps_per_pixel;
}

Vec2 floored(Vec2 v) { return {std::floor(v.x), std::floor(v.y)}; }

Box2 bounding_box_of_all(const std::vector<ObjectGeometry>& geometries) {
  Box2 box = bounding_box(geometries[0].outline);
  for (const ObjectGeometry& geometry : geometries)
    box = merged(box, bounding_box(geometry.outline));
  return box;
}

bool has_corners(const std::vector<Vec2>& outline, std::initializer_list<Vec2> corners) {
  return outline.size() == corners.size() &&
         std::is_permutation(outline.begin(), outline.end(), corners.begin(),
                             [](Vec2 a, Vec2 b) { return a == b; });
}

}  // namespace

TileGridBuilder::TileGridBuilder(const Level2& level, ShapeBuilder& shape_builder,
                                 std::vector<Shape2>& rest)
    : level_(level),
      shape_builder_(shape_builder),
      rest_(rest),
      pitch_(cell_pitch(level)),
      cell_(divide(pitch_, level.pixels_per_unit)),
      kinds_(tile::first_custom) {
  const Vec2 first =
      floored(divide(rounded(multiply(level.bounds.min, level.pixels_per_unit)), pitch_));
  const Vec2 end =
      -floored(-divide(rounded(multiply(level.bounds.max, level.pixels_per_unit)), pitch_));
  const auto count = [](double cells) {
    return static_cast<std::uint32_t>(std::clamp(cells, 1.0, 4e9));
  };
  origin_ = multiply(first, pitch_);
  columns_ = count(end.x - first.x);
  rows_ = count(end.y - first.y);
  with_context("the box round all tiles", [&] { check_grid_size(columns_, rows_); });
  tiles_.resize(std::size_t{columns_} * rows_);

  const auto [a, b, c, d] = corners_of({{0, 0}, cell_});
  kinds_[tile::solid].parts = shapes_of({{.outline = {a, b, c, d}}});
  kinds_[tile::one_way].parts = shapes_of({{.outline = {a, b, c, d}, .one_way = true}});
  kinds_[tile::slope_up].parts = shapes_of({{.outline = {b, c, d}}});
  kinds_[tile::slope_down].parts = shapes_of({{.outline = {a, c, d}}});
}

TileCollider TileGridBuilder::make_collider(std::vector<ObjectGeometry> geometries) const {
  const Box2 box = bounding_box_of_all(geometries), own = bounding_box(cell_outline(level_));
  const Vec2 cells = divide(box.max - box.min, pitch_);
  TileCollider collider = {std::move(geometries), center_of(own),
                           std::max(cells.x, cells.y) > max_collider_cells};
  for (const int axis : {0, 1}) {
    const bool apart = box.max[axis] < own.min[axis] || box.min[axis] > own.max[axis];
    if (apart) collider.anchor[axis] = center_of(box)[axis];
  }
  return collider;
}

void TileGridBuilder::add(TileCollider& collider, Vec2 corner) {
  const Vec2 at = floored(divide(corner + collider.anchor - origin_, pitch_));
  if (!collider.oversized && at.x >= 0 && at.y >= 0 && at.x < columns_ && at.y < rows_) {
    Tile& cell = tiles_[static_cast<std::size_t>(at.y * columns_ + at.x)];
    std::optional<Tile> tile = tile_for(collider, rounded(corner - origin_ - multiply(at, pitch_)));
    if (tile) tile = overlaid(cell, *tile);
    if (tile) {
      cell = *tile;
      return;
    }
  }
  for (Shape2& shape : shapes_of(moved(collider, corner))) rest_.push_back(std::move(shape));
}

Shape2 TileGridBuilder::finish() const {
  std::vector<Shape2> shapes;
  for (std::size_t i = tile::first_custom; i < kinds_.size(); ++i) {
    shapes.push_back(shape_builder_.joined(kinds_[i].parts));
  }
  const Vec2 origin = divide(origin_, level_.pixels_per_unit);
  return value_or_fail(make_tile_grid({columns_, rows_, tiles_, cell_, origin, shapes}));
}

std::vector<ObjectGeometry> TileGridBuilder::moved(const TileCollider& collider,
                                                   Vec2 pixels) const {
  std::vector<ObjectGeometry> geometries = collider.geometries;
  for (ObjectGeometry& geometry : geometries) {
    for (Vec2& point : geometry.outline) point = divide(point + pixels, level_.pixels_per_unit);
  }
  return geometries;
}

std::vector<Shape2> TileGridBuilder::shapes_of(const std::vector<ObjectGeometry>& geometries) {
  std::vector<Shape2> shapes;
  for (const ObjectGeometry& geometry : geometries) {
    if (std::optional<Shape2> shape = shape_builder_.obstacle(geometry))
      shapes.push_back(*std::move(shape));
  }
  return shapes;
}

// Built-in tiles are preferred: the grid is fastest with them, and leaves no seams between them.
std::optional<Tile> TileGridBuilder::built_in(const std::vector<ObjectGeometry>& geometries) const {
  const ObjectGeometry& geometry = geometries[0];
  const bool straight =
      geometry.kind == ObjectKind::polygon || geometry.kind == ObjectKind::rectangle;
  if (geometries.size() != 1 || !straight) return {};
  const auto [a, b, c, d] = corners_of({{0, 0}, cell_});
  if (is_axis_aligned_box(geometry.outline)) {
    const Box2 box = bounding_box(geometry.outline);
    if (box.min == a && box.max.x == c.x && geometry.one_way) return tile::one_way;
    if (box.min == a && box.max == c) return tile::solid;
  }
  if (geometry.one_way) return {};
  if (has_corners(geometry.outline, {b, c, d})) return tile::slope_up;
  if (has_corners(geometry.outline, {a, c, d})) return tile::slope_down;
  return {};
}

std::optional<Tile> TileGridBuilder::tile_for(TileCollider& collider, Vec2 within) {
  const auto known = collider.tiles.find({within.x, within.y});
  if (known != collider.tiles.end()) return known->second;
  const std::vector<ObjectGeometry> geometries = moved(collider, within);
  std::optional<Tile> tile = built_in(geometries);
  if (!tile) {
    const Box2 cell = merged(bounding_box_of_all(geometries), {{0, 0}, cell_});
    tile = add_kind({shapes_of(geometries), cell.min == Vec2{0, 0} && cell.max == cell_});
  }
  if (tile) collider.tiles[{within.x, within.y}] = *tile;
  return tile;
}

std::optional<Tile> TileGridBuilder::overlaid(Tile under, Tile over) {
  const auto [low, high] = std::minmax(under, over);
  if (low == tile::empty || low == high) return high;
  if (low == tile::solid && kinds_[high].within_cell) return low;
  if (const auto known = overlays_.find({low, high}); known != overlays_.end())
    return known->second;
  Kind both = kinds_[low];
  both.parts.insert(both.parts.end(), kinds_[high].parts.begin(), kinds_[high].parts.end());
  both.within_cell &= kinds_[high].within_cell;
  shape_builder_.spend(4 * both.parts.size());
  const std::optional<Tile> tile = add_kind(std::move(both));
  if (tile) overlays_[{low, high}] = *tile;
  return tile;
}

std::optional<Tile> TileGridBuilder::add_kind(Kind kind) {
  if (kind.parts.empty()) return tile::empty;
  if (kinds_.size() == tile::first_custom + max_custom_tiles) return {};
  kinds_.push_back(std::move(kind));
  return static_cast<Tile>(kinds_.size() - 1);
}

}  // namespace surefoot::loaders
