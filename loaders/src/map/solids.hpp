// Works out what blocks in a Tiled map.
#pragma once

#include <surefoot/level2.hpp>

#include "map/figures.hpp"

namespace surefoot::loaders {

// Sets `grid`, `rest`, their counts and each object's `solid`, and adds warnings.
void build_solids(Level2& level, const MapOptions& options, ShapeMaker& maker);

}  // namespace surefoot::loaders
