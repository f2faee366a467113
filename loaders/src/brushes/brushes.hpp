// Reads a brush map into a level: brushes as convex solids, and entities as parts, triggers and
// markers.
#pragma once

#include <string_view>

#include "mesh/level_builder.hpp"

namespace surefoot::loaders {

void read_brush_map(std::string_view text, LevelBuilder& level);

}  // namespace surefoot::loaders
