#include "ldtk/ldtk.hpp"

#include <cmath>

#include "input/map_files.hpp"
#include "ldtk/layers.hpp"
#include "ldtk/solids.hpp"
#include "ldtk/worlds.hpp"
#include "map/math2.hpp"

namespace surefoot::loaders {
namespace ldtk {
namespace {

constexpr JsonLimits json_limits = {max_json_depth, max_json_values};

// A level file has no definitions, so its last IntGrid layer gives the tile size.
void read_header_of_level_file(const JsonValue& root, Level2& map) {
  map.tile_size = {16, 16};
  for (const JsonValue& layer : root.at("layerInstances").list()) {
    if (name_in(layer, "__type") != "IntGrid") continue;
    map.tile_size = Vec2{1, 1} * layer.at("__gridSize").whole(1, max_tile_pixels);
  }
  map.warnings.emplace_back(
      "a level file holds neither tilesets nor the names of IntGrid values, so a ladder cannot be "
      "told from a wall; load its project, and name the level");
}

// Reads a level from its own file if it has one.
void read_level(const JsonValue& json, const std::filesystem::path& project, MapLevel& level,
                LayerReader& reader, Budget& file_bytes) {
  const std::optional<JsonValue> path = json.find("externalRelPath");
  if (!path || json.find("layerInstances")) return reader.read_level(json, level);
  const std::string name = path->text();
  with_context("level file " + in_quotes(name), [&] {
    const std::string text = read_map_text(referenced_file(project, name));
    file_bytes.spend(text.size());
    const JsonDocument document(text, json_limits);
    reader.read_level(document.root(), level);
  });
}

void set_bounds(Level2& map) {
  std::optional<Box2> bounds;
  for (const MapLevel& level : map.levels) {
    if (level.group) bounds = merged(bounds.value_or(level.bounds), level.bounds);
  }
  map.bounds = bounds.value_or(Box2{});
  const Vec2 cells =
      divide(multiply(map.bounds.max - map.bounds.min, map.pixels_per_unit), map.tile_size);
  // Dividing by a tile size that is no power of two leaves rounding errors, in cells.
  constexpr double epsilon = 1e-6;
  const auto count = [](double length) {
    return static_cast<std::uint32_t>(std::min(std::ceil(length - epsilon), 4e9));
  };
  map.width = count(cells.x);
  map.height = count(cells.y);
}

}  // namespace
}  // namespace ldtk

bool looks_like_ldtk(std::string_view text) {
  const auto has_key = [&](std::string_view key) {
    const std::size_t at = text.find(key);
    return at != std::string_view::npos && trimmed(text.substr(at + key.size())).starts_with(':');
  };
  // JSON may start with a comment. The header is optional, and a Tiled map may have a property with
  // any of these names.
  return (trimmed(text).starts_with('{') || trimmed(text).starts_with('/')) &&
         !has_key("\"tilewidth\"") &&
         (has_key("\"__header__\"") || has_key("\"defaultGridSize\"") ||
          has_key("\"layerInstances\""));
}

Level2 read_ldtk(const std::filesystem::path& file, std::string_view text,
                 const MapOptions& options) {
  using namespace ldtk;
  Level2 map;
  map.format = MapFormat::ldtk;
  ShapeBuilder shape_builder;
  {
    const JsonDocument document(text, json_limits);
    const JsonValue root = document.root();
    Definitions definitions;
    if (root.find("defs")) {
      definitions = read_definitions(root, file, map);
    } else if (root.find("layerInstances")) {
      read_header_of_level_file(root, map);
    } else {
      fail("this is no LDtk project or level: it has neither \"defs\" nor \"layerInstances\"");
    }
    if (options.units == MapUnits::tiles) map.pixels_per_unit = map.tile_size;

    Budget file_bytes{max_map_file_bytes, "bytes in the project's files"};
    file_bytes.spend(text.size());
    LayerReader reader(map, definitions, file, shape_builder);
    for (auto& [json, level, wanted] : list_levels(root, options.level, map.warnings)) {
      for (Vec2* point : {&level.bounds.min, &level.bounds.max, &level.world_position}) {
        *point = divide(*point, map.pixels_per_unit);
      }
      if (wanted) read_level(json, file, level, reader, file_bytes);
      map.levels.push_back(std::move(level));
    }
    reader.resolve_entity_references();
  }
  set_bounds(map);
  ldtk::build_solids(map, options, shape_builder);
  return map;
}

}  // namespace surefoot::loaders
