// Where a tile's picture goes, in pixels. Its collision shapes go the same way.
#pragma once

#include <surefoot/level2.hpp>

#include "map/plane.hpp"

namespace surefoot::loaders {

// The size of a tile's picture.
Vec2 picture_size(const Level2& level, TileId tile);

// From the picture's pixels to the map's, if the tile is drawn in `box` with its flips.
Affine2 tile_placement(const Level2& level, TileId tile, const Box2& box);

// The box of a tile in a layer, from its cell's corner.
Box2 tile_box(const Level2& level, TileId tile);

// The picture of `shown` in place of one of this size, in the level's units.
std::optional<Sprite> sprite_of(const Level2& level, TileId shown, Vec2 size, const Affine2& place);

}  // namespace surefoot::loaders
