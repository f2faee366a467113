/// Turns level files into baked levels, which `open_baked` and every loader read.
#pragma once

#include <cstddef>
#include <vector>

#include <surefoot/baked.hpp>
#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

namespace surefoot {

/// The bytes of a 3D level as `load_level` reads it, with its parts, markers and names. `more`
/// is added at the end: a navigation mesh, say.
Loaded<std::vector<std::byte>> bake_level(const std::filesystem::path& file,
                                          const LevelOptions& options = {},
                                          std::span<const BakedItem3> more = {});

/// The bytes of a map as `load_map` reads it, with its tilesets and templates, but not its images.
Loaded<std::vector<std::byte>> bake_map(const std::filesystem::path& file,
                                        const MapOptions& options = {});

}  // namespace surefoot
