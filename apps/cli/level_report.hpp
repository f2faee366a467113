// What `surefoot info` says of a 3D level.
#pragma once

#include <string>

#include <surefoot/level3.hpp>

namespace surefoot::app {

/// `whole` is the file with all its meshes, and `level` is the file as a game loads it.
std::string level_json(const Level3& whole, const Level3& level);
std::string level_text(const Level3& whole, const Level3& level);

/// For a level that has `brush_map`.
std::string brush_map_json(const Level3& level);
std::string brush_map_text(const Level3& level);

}  // namespace surefoot::app
