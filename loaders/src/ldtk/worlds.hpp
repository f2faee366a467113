// Lists a project's levels, lays them out in their worlds, and chooses which to load.
#pragma once

#include <surefoot/level2.hpp>

#include "ldtk/values.hpp"

namespace surefoot::loaders::ldtk {

struct ListedLevel {
  // Its layers may be in another file.
  JsonValue json;
  // Without its fields and counts, and in pixels.
  MapLevel level;
  // Whether `MapOptions::level` names it or its world. Without that option, every level is wanted.
  bool wanted = true;
};

// `root` is a project or a level file. Sets each level's `left_out`, unless it is to be loaded.
std::vector<ListedLevel> list_levels(const JsonValue& root, const std::string& wanted,
                                     std::vector<std::string>& warnings);

}  // namespace surefoot::loaders::ldtk
