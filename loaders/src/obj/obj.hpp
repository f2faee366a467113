// Reads Wavefront OBJ. Material libraries are never opened: only the names matter.
#pragma once

#include <string_view>

#include "mesh/level_builder.hpp"

namespace surefoot::loaders {

// Whether the first statement is one of OBJ's.
bool looks_like_obj(std::string_view text);

void read_obj(std::string_view text, LevelBuilder& level);

}  // namespace surefoot::loaders
