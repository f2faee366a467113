// Reads Tiled's maps, in XML and JSON.
#pragma once

#include <string>

#include <surefoot/level2.hpp>

#include "map/rules_version.hpp"

namespace surefoot::loaders {

Level2 read_tiled(const std::filesystem::path& file, std::string text, const MapOptions& options,
                  RulesVersion version);

}  // namespace surefoot::loaders
