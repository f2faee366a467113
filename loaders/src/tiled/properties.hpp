// Reads custom properties.
#pragma once

#include <surefoot/map_contents.hpp>

#include "tiled/document.hpp"

namespace surefoot::loaders {

// Sets the name, class and properties. `bytes` counts the memory that the properties take.
void read_item(const Element& element, MapItem& item, Budget& bytes);

// The properties of tiles as JSON held them before Tiled 1.2: apart from the tiles, by id.
std::map<std::uint32_t, std::vector<Property>> read_old_tile_properties(const Element& tileset,
                                                                        Budget& bytes);

// Adds the properties of `base` that `own` lacks, also among the members of a class.
void inherit(std::vector<Property>& own, const std::vector<Property>& base);

// The approximate memory that a copy takes.
std::size_t bytes_in(const MapItem& item);

}  // namespace surefoot::loaders
