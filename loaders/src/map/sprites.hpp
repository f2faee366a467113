// Places a tile's image, in pixels. The same transform places its collision shapes.
#pragma once

#include <surefoot/level2.hpp>

#include "map/math2.hpp"

namespace surefoot::loaders {

Vec2 tile_image_size(const Level2& level, TileId tile);

// From the image's pixels to the map's, if the tile is drawn in `box` with its flips.
Affine2 tile_placement(const Level2& level, TileId tile, const Box2& box);

// The box of a tile in a layer, from its cell's corner.
Box2 tile_box(const Level2& level, TileId tile);

// The sprite of the tile `shown`, stretched to `size` and transformed by `place`, in the level's
// units.
std::optional<Sprite> sprite_of(const Level2& level, TileId shown, Vec2 size, const Affine2& place);

}  // namespace surefoot::loaders
