// Builds the collision shapes of an LDtk map.
#pragma once

#include <surefoot/level2.hpp>

#include "map/shape_builder.hpp"

namespace surefoot::loaders::ldtk {

// Sets `grid`, `rest`, their counts and each entity's `solid`, and says what blocks and why.
void build_solids(Level2& map, const MapOptions& options, ShapeBuilder& shape_builder);

}  // namespace surefoot::loaders::ldtk
