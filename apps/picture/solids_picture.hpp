// Draws what is solid in a 2D map.
#pragma once

#include <surefoot/level2.hpp>

#include "picture/image.hpp"

namespace surefoot::app {

/// Solids are dark, edges with no thickness orange, and objects that do not block blue. Each pixel
/// asks a world, so the picture shows what would really block.
Image draw_solids(const Level2& map);

}  // namespace surefoot::app
