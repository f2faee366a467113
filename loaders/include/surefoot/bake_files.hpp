/// Turns level files into baked levels, which `open_baked` and every loader read.
#pragma once

#include <cstddef>
#include <vector>

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

namespace surefoot {

/// The bytes of a 3D level as `load_level` reads it, with its parts, markers and names.
Loaded<std::vector<std::byte>> bake_level(const std::filesystem::path& file,
                                          const LevelOptions& options = {});

/// The bytes of a map as `load_map` reads it, with its tilesets and templates, but not its images.
Loaded<std::vector<std::byte>> bake_map(const std::filesystem::path& file,
                                        const MapOptions& options = {});

}  // namespace surefoot
