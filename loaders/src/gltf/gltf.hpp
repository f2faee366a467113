// Reads glTF 2.0, as JSON or as GLB.
#pragma once

#include <filesystem>
#include <string_view>

#include "mesh/level_builder.hpp"

namespace surefoot::loaders {

inline bool looks_like_glb(std::string_view bytes) { return bytes.starts_with("glTF"); }

// `file` is used only to resolve relative URIs.
void read_gltf(const std::filesystem::path& file, std::string_view text, LevelBuilder& level);
void read_glb(const std::filesystem::path& file, std::string_view bytes, LevelBuilder& level);

}  // namespace surefoot::loaders
