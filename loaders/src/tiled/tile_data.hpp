// Reads the cells of a tile layer, in every encoding.
#pragma once

#include <surefoot/map_contents.hpp>

#include "tiled/document.hpp"

namespace surefoot::loaders {

// Sets the layer's `first`, `columns`, `rows` and `tiles`. On entry, `columns` and `rows` hold the
// map's size, which is the default.
void read_tile_data(const Element& element, MapLayer& layer, Budget& cells);

}  // namespace surefoot::loaders
