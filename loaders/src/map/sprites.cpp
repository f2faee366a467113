#include "map/sprites.hpp"

#include <cmath>

#include "map/cells.hpp"

namespace surefoot {
namespace loaders {
namespace {

constexpr TileId flip_x = 1U << 31, flip_y = 1U << 30, swap_axes = 1U << 29;
constexpr TileId turn_60 = 1U << 29, turn_120 = 1U << 28;  // On hexagonal maps.

TileId frame_at(const TileInfo* info, TileId tile, double seconds) {
  if (info == nullptr || info->frames.empty()) return tile;
  double whole = 0;
  for (const TileFrame& frame : info->frames) whole += frame.seconds;
  double left = seconds - whole * std::floor(seconds / whole);
  for (const TileFrame& frame : info->frames) {
    left -= frame.seconds;
    if (left < 0) return frame.tile;
  }
  return info->frames[0].tile;
}

}  // namespace

Vec2 tile_image_size(const Level2& level, TileId tile) {
  const TileInfo* info = level.tile_info(tile);
  if (info != nullptr && info->image) return info->source.max - info->source.min;
  const Tileset* set = level.tileset_of(tile);
  return set != nullptr ? set->tile_size : level.tile_size;
}

Affine2 tile_placement(const Level2& level, TileId tile, const Box2& box) {
  const Tileset* set = level.tileset_of(tile);
  const Vec2 image_size = tile_image_size(level, tile), size = box.max - box.min;
  Vec2 scale = divide(size, image_size);
  if (set != nullptr && set->keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  Vec2 center = center_of(box) + (set != nullptr ? multiply(set->offset, scale) : Vec2{});

  const bool hexagonal = level.orientation == Orientation::hexagonal;
  Affine2 place = {{scale.x, 0}, {0, scale.y}};
  if (!hexagonal && (tile & swap_axes) != 0) {
    place = {{0, scale.x}, {scale.y, 0}};
    center += Vec2{1, 1} * ((size.y - size.x) / 2);  // Keeps the bottom left corner fixed.
  }
  const Vec2 mirror = {(tile & flip_x) != 0 ? -1.0 : 1.0, (tile & flip_y) != 0 ? -1.0 : 1.0};
  place = {multiply(place.x, mirror), multiply(place.y, mirror)};
  if (hexagonal && (tile & (turn_60 | turn_120)) != 0) {
    const Rotation2 turn =
        rotation(((tile & turn_60) != 0 ? 60 : 0) + ((tile & turn_120) != 0 ? 120 : 0));
    place = {turn * place.x, turn * place.y};
  }
  place.origin = center - place.along(image_size / 2);
  return place;
}

Box2 tile_box(const Level2& level, TileId tile) {
  const Tileset* set = level.tileset_of(tile);
  const Vec2 size =
      set != nullptr && set->fit_cell ? level.tile_size : tile_image_size(level, tile);
  const double bottom = cell_box_size(level).y;
  return {{0, bottom - size.y}, {size.x, bottom}};
}

std::optional<Sprite> sprite_of(const Level2& level, TileId shown, Vec2 size,
                                const Affine2& place) {
  const Tileset* set = level.tileset_of(shown);
  const TileInfo* info = level.tile_info(shown);
  Sprite sprite;
  if (info != nullptr && info->image) {
    sprite = {*info->image, info->source};
  } else if (set != nullptr && set->image && set->columns > 0) {
    const std::uint32_t index = (shown & tile_id_mask) - set->first_tile;
    const std::uint32_t column = index % set->columns, row = index / set->columns;
    const Vec2 corner = {set->margin + column * (set->tile_size.x + set->spacing),
                         set->margin + row * (set->tile_size.y + set->spacing)};
    sprite = {*set->image, {corner, corner + set->tile_size}};
  } else {
    return {};
  }
  sprite.corners = corners_of({{0, 0}, size});
  for (Vec2& corner : sprite.corners) corner = divide(place(corner), level.pixels_per_unit);
  return sprite;
}

}  // namespace loaders

std::optional<Sprite> Level2::sprite(const MapLayer& layer, Cell cell, double seconds) const {
  using namespace loaders;
  const TileId tile = layer.tile(cell);
  if (layer.kind == LayerKind::int_grid || tileset_of(tile) == nullptr) return {};
  Affine2 place = tile_placement(*this, tile, tile_box(*this, tile));
  place.origin += cell_corner(*this, cell) + multiply(layer.offset, pixels_per_unit);
  return sprite_of(*this, frame_at(tile_info(tile), tile, seconds), tile_image_size(*this, tile),
                   place);
}

}  // namespace surefoot
