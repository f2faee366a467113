// Warns where what blocks in a Tiled map is probably not what its author meant.
#pragma once

#include <span>

#include <surefoot/level2.hpp>

#include "map/collision_rules.hpp"

namespace surefoot::loaders {

// What the rules made of a layer.
struct LayerResult {
  Mark mark;
  // Whether a name such as "walls" was overruled, because the map says otherwise what collides.
  bool is_overruled = false;
  // How many of its tiles and objects block.
  std::uint64_t blocking = 0;
};

// `level` has its shapes, and `results` has an entry for each layer.
void warn_of_doubts(Level2& level, std::span<const LayerResult> results, const MapOptions& options,
                    const CollisionRules& rules);

// The number of a layer's tiles, and of its objects other than points and text.
std::uint64_t count_tiles_and_shapes(const MapLayer& layer);

// "the layers are ...", for messages.
std::string layer_list(const Level2& level);

}  // namespace surefoot::loaders
