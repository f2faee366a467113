// Reads plain grids: rows of characters or numbers, and Moving AI maps.
#pragma once

#include <string_view>

#include <surefoot/level2.hpp>

#include "map/rules_version.hpp"

namespace surefoot::loaders {

Level2 read_grid(std::string_view text, const MapOptions& options, RulesVersion version);

}  // namespace surefoot::loaders
