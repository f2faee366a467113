#include "ldtk/definitions.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::loaders::ldtk {
namespace {

std::vector<IntGridValue> read_values(const JsonValue& layer, Budget& bytes) {
  std::map<std::uint32_t, std::string> groups;
  for (const JsonValue& group : layer.list_in("intGridValuesGroups")) {
    groups[uid_of(group.at("uid"))] = name_in(group, "identifier");
  }
  std::map<std::uint32_t, IntGridValue> by_value;
  std::uint32_t position = 0;
  for (const JsonValue& entry : layer.list_in("intGridValues")) {
    // Before version 0.8, a value was its position in this list.
    IntGridValue value = {.value = ++position, .name = name_in(entry, "identifier")};
    if (const auto number = entry.find("value")) value.value = uid_of(*number);
    if (const auto group = entry.find("groupUid")) value.group = groups[uid_of(*group)];
    if (const auto color = entry.find("color")) value.color = color_of(*color);
    spend(bytes, sizeof value + value.name.size() + value.group.size(), entry);
    by_value.try_emplace(value.value, value);
  }
  std::vector<IntGridValue> values;
  values.reserve(by_value.size());
  for (auto& [number, value] : by_value) values.push_back(std::move(value));
  return values;
}

LayerDefinition read_layer(const JsonValue& layer, Budget& bytes) {
  LayerDefinition definition = {read_values(layer, bytes)};
  // LDtk's factor is 0 for a layer that moves with the level, where ours is 1.
  definition.parallax = Vec2{1, 1} - pair_in(layer, "parallaxFactorX", "parallaxFactorY");
  if (const auto scaled = layer.find("parallaxScaling"); scaled && scaled->boolean()) {
    definition.parallax_scale = std::max(definition.parallax.x, 0.01);
  }
  return definition;
}

// Reads the tiles' enum tags and custom data.
void read_tile_infos(const JsonValue& json, std::uint32_t count, Tileset& set, Budget& infos,
                     Budget& bytes) {
  const auto add = [&](const JsonValue& id, const Property& property) {
    // Tags outlive their tiles when an image shrinks.
    if (uid_of(id) >= count) return;
    spend(infos, set.tiles.contains(uid_of(id)) ? 0 : 1, id);
    spend(bytes, sizeof property + property.name.size() + property.text.size(), id);
    set.tiles[uid_of(id)].properties.push_back(property);
  };
  for (const JsonValue& tag : json.list_in("enumTags")) {
    const Property property = tag_property(name_in(tag, "enumValueId"));
    for (const JsonValue& id : tag.list_in("tileIds")) add(id, property);
  }
  for (const JsonValue& data : json.list_in("customData")) {
    add(data.at("tileId"), {.name = "customData", .text = data.at("data").text()});
  }
}

// A project's default grid size often stays at 16 when all of its layers use another.
double choose_tile_size(const JsonValue& project, const std::vector<JsonValue>& layers) {
  const double usual = number_in(project, "defaultGridSize", 16, 1, max_tile_pixels);
  double largest = 0, largest_int_grid = 0;
  bool is_used = false;
  for (const JsonValue& layer : layers) {
    const double size = layer.at("gridSize").whole(1, max_tile_pixels);
    largest = std::max(largest, size);
    if (name_in(layer, "__type") == "IntGrid") {
      if (size == usual) return usual;
      largest_int_grid = std::max(largest_int_grid, size);
    }
    is_used |= size == usual;
  }
  if (largest_int_grid > 0) return largest_int_grid;
  return is_used || layers.empty() ? std::floor(usual) : largest;
}

}  // namespace

Property tag_property(std::string name) {
  return {.name = std::move(name), .type = PropertyType::boolean, .text = "true", .number = 1};
}

std::uint32_t add_image(const JsonValue& path, Vec2 size, const std::filesystem::path& file,
                        Level2& map) {
  std::string name = path.text();
  std::replace(name.begin(), name.end(), '\\', '/');
  // An image on a network share is looked for beside the project.
  if (name.starts_with("//") || name.find("://") != std::string::npos) {
    name.erase(0, name.rfind('/') + 1);
  }
  map.images.push_back(
      {.file = at_place_of(path, [&] { return referenced_file(file, name); }), .size = size});
  return static_cast<std::uint32_t>(map.images.size() - 1);
}

Definitions read_definitions(const JsonValue& project, const std::filesystem::path& file,
                             Level2& map) {
  const JsonValue defs = project.at("defs");
  Definitions definitions;
  Budget bytes{max_map_copied_bytes, "bytes of names and properties"};
  Budget infos{max_map_tile_infos, "tiles with tags or data"};
  const auto list = [&](std::string_view key) {
    const std::optional<JsonValue> member = defs.find(key);
    return member ? member->list(max_ldtk_definitions) : std::vector<JsonValue>();
  };

  const std::vector<JsonValue> layers = list("layers");
  map.tile_size = Vec2{1, 1} * choose_tile_size(project, layers);
  for (const JsonValue& layer : layers) {
    definitions.layers[uid_of(layer.at("uid"))] = read_layer(layer, bytes);
  }
  for (const JsonValue& entity : list("entities")) {
    definitions.entities[uid_of(entity.at("uid"))] = {pair_in(entity, "width", "height"),
                                                      pair_in(entity, "pivotX", "pivotY"),
                                                      name_in(entity, "tileRenderMode")};
  }

  Budget tile_ids{tile_id_mask - 1, "tiles in all tilesets"};
  TileId next_tile = 1;
  for (const JsonValue& json : list("tilesets")) {
    Tileset set;
    set.name = name_in(json, "identifier");
    set.first_tile = next_tile;
    set.tile_size = Vec2{1, 1} * json.at("tileGridSize").whole(1, max_tile_pixels);
    set.margin = number_in(json, "padding", 0, 0);
    set.spacing = number_in(json, "spacing", 0, 0);
    const Vec2 size = pair_in(json, "pxWid", "pxHei");
    // A partial tile at the image's edge counts.
    const auto tiles_along = [&](double pixels) {
      const double tiles = (pixels - 2 * set.margin) / (set.tile_size.x + set.spacing);
      return static_cast<std::uint32_t>(std::max(std::ceil(tiles), 1.0));
    };
    set.columns = tiles_along(size.x);
    spend(tile_ids, std::uint64_t{set.columns} * tiles_along(size.y), json);
    const std::uint32_t count = set.columns * tiles_along(size.y);
    next_tile += count;
    // The editor's built-in icons have no file.
    if (const auto path = json.find("relPath")) set.image = add_image(*path, size, file, map);
    read_tile_infos(json, count, set, infos, bytes);
    definitions.tilesets[uid_of(json.at("uid"))] = map.tilesets.size();
    map.tilesets.push_back(std::move(set));
  }
  return definitions;
}

}  // namespace surefoot::loaders::ldtk
