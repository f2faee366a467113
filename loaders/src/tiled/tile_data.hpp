// Reads the cells of a tile layer, in every encoding.
#pragma once

#include <surefoot/map_contents.hpp>

#include "tiled/document.hpp"

namespace surefoot::loaders {

// Sets the layer's `first`, `columns`, `rows` and `tiles`. It has the map's size in `columns` and
// `rows` before, for files that give it no other.
void read_tile_data(const Element& element, MapLayer& layer, Allowance& cells);

}  // namespace surefoot::loaders
