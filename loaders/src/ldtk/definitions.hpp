// Reads a project's `defs`: what its levels share.
#pragma once

#include <surefoot/level2.hpp>

#include "ldtk/values.hpp"

namespace surefoot::loaders::ldtk {

struct LayerDefinition {
  // In order of value.
  std::vector<IntGridValue> values;
  Vec2 parallax = {1, 1};
  double parallax_scale = 1;
};

// Old files do not repeat these in each entity.
struct EntityDefinition {
  Vec2 size, pivot;
  std::string tile_render_mode;
};

// Each table is keyed by `uid`. All are empty for a level file that is read without its project.
struct Definitions {
  std::map<std::uint32_t, LayerDefinition> layers;
  std::map<std::uint32_t, EntityDefinition> entities;
  // Indices into `Level2::tilesets`.
  std::map<std::uint32_t, std::size_t> tilesets;
};

// Also sets the map's tile size, and adds its tilesets and their images.
Definitions read_definitions(const JsonValue& project, const std::filesystem::path& file,
                             Level2& map);

// Adds the image that `path` names, relative to `file`, and returns its index.
std::uint32_t add_image(const JsonValue& path, Vec2 size, const std::filesystem::path& file,
                        Level2& map);

// A tag, as a property that is true.
Property tag_property(std::string name);

}  // namespace surefoot::loaders::ldtk
