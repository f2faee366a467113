// Builds the collision shapes of a Tiled map.
#pragma once

#include <surefoot/level2.hpp>

#include "map/rules_version.hpp"
#include "map/shape_builder.hpp"

namespace surefoot::loaders {

// Sets `grid`, `rest`, their counts, `rules` and each object's `solid`, and adds warnings.
void build_solids(Level2& level, const MapOptions& options, RulesVersion version,
                  ShapeBuilder& shape_builder);

}  // namespace surefoot::loaders
