// Draws what is solid in a 2D map.
#pragma once

#include <span>

#include <surefoot/level2.hpp>

#include "picture/image.hpp"

namespace surefoot::app {

/// A disc that is drawn over a map, in the map's units.
struct ColoredDisc {
  Circle disc;
  Color color;
};

/// Solids are dark, edges with no thickness orange, and objects that do not block blue. Each pixel
/// is an overlap query, so the picture shows what would really block.
Image draw_solids(const Level2& map, std::span<const ColoredDisc> discs = {});

}  // namespace surefoot::app
