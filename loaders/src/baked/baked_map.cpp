// Bakes a 2D map, and loads a baked one. The file holds the solids, objects and layers, for games
// that link only the core. It also holds the map's source files, which the loaders parse again, so
// a baked map gives everything that the original does and can be loaded with other options.
// The parse follows the rules that the map was baked with, so its collision never changes.
#include <utility>

#include "baked/baked.hpp"
#include "input/io.hpp"
#include "input/map_files.hpp"

namespace surefoot {
namespace loaders {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view map_file_class = "map file", map_option_class = "map option";

// The source files and options that a map was baked from.
struct MapSource {
  std::string name;  // The key of the map's own file in `texts`.
  MapFiles::Texts texts;
  MapOptions options;
  RulesVersion rules = RulesVersion::v1;  // A file that gives no version has the first.
};

struct BakedMap {
  MapSource source;
  std::vector<Shape2> solids;
};

std::array<std::pair<std::string_view, std::vector<std::string>*>, 3> name_lists(
    MapOptions& options) {
  return {
      {{"solid", &options.solid}, {"one_way", &options.one_way}, {"passable", &options.passable}}};
}

std::string_view text_in(std::span<const std::byte> data) {
  return {reinterpret_cast<const char*>(data.data()), data.size()};
}

RulesVersion rules_version_in(std::string_view text) {
  for (int version = 1; version <= static_cast<int>(RulesVersion::latest); ++version) {
    if (text == std::to_string(version)) return static_cast<RulesVersion>(version);
  }
  fail("the map's rules have version {}, which is from a later release; bake the map again",
       in_quotes(text));
}

void read_option(const BakedItem2& item, MapSource& source) {
  if (item.name == "map") source.name = text_in(item.data);
  if (item.name == "rules") source.rules = rules_version_in(text_in(item.data));
  if (item.name == "level") source.options.level = convert_to_utf8(std::string(text_in(item.data)));
  if (item.name == "pixels") source.options.units = MapUnits::pixels;
  if (item.name == "grid_tile_size") source.options.grid_tile_size = item.pose.position;
  for (const auto& [name, list] : name_lists(source.options)) {
    if (item.name == name) list->push_back(convert_to_utf8(std::string(text_in(item.data))));
  }
}

BakedMap open_baked_map(const fs::path& file) {
  const std::string bytes = read_file(file);
  if (baked_dimensions(bytes_of(bytes)) == 3) fail("this is a baked 3D level, not a 2D map");
  BakedMap map;
  visit_baked<2>(bytes, [&](const BakedItem2& item) {
    if (item.kind == BakedKind::solid) map.solids.push_back(item.shape.placed(item.pose));
    if (item.kind != BakedKind::data) return;
    if (item.class_name == map_option_class) read_option(item, map.source);
    if (item.class_name == map_file_class) map.source.texts.emplace(item.name, text_in(item.data));
  });
  if (map.source.name.empty()) fail("it was not baked from a map, so only `open_baked` reads it");
  if (map.solids.empty() || map.solids.size() > 2 || !tile_grid_of(map.solids[0]) ||
      map.solids.back().error()) {
    fail("its solids are not those of a map");
  }
  return map;
}

// Options that the caller left at their defaults take their baked values.
MapOptions merged_options(MapOptions given, MapOptions baked) {
  const auto from = name_lists(baked), to = name_lists(given);
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (to[i].second->empty()) *to[i].second = *from[i].second;
  }
  if (given.grid_tile_size == Vec2{1, 1}) given.grid_tile_size = baked.grid_tile_size;
  if (given.level.empty()) given.level = baked.level;
  return given;
}

Level2 read_stored_source(const fs::path& baked_file, MapSource& source) {
  const fs::path map = referenced_file(baked_file, source.name);
  const MapFiles files(map, source.texts, MapFiles::From::texts);
  return read_source_map(map, source.options, source.rules);
}

// A layer as it is stored: its first cell, its columns and rows, and then its tiles.
std::vector<std::uint32_t> numbers_of(const MapLayer& layer) {
  std::vector<std::uint32_t> numbers = {static_cast<std::uint32_t>(layer.first.column),
                                        static_cast<std::uint32_t>(layer.first.row), layer.columns,
                                        layer.rows};
  numbers.insert(numbers.end(), layer.tiles.begin(), layer.tiles.end());
  return numbers;
}

std::vector<std::byte> bake_items_of(const Level2& level, MapSource& source) {
  std::vector<BakedItem2> items = {{.name = "grid", .shape = level.grid}};
  if (level.rest) items.push_back({.name = "rest", .shape = *level.rest});
  std::vector<std::vector<std::uint32_t>> layers;
  for (const MapLayer& layer : level.layers) {
    const bool is_int_grid = layer.kind == LayerKind::int_grid;
    if (is_int_grid || (layer.kind == LayerKind::tiles && level.format != MapFormat::ldtk)) {
      items.push_back({BakedKind::layer, layer.name, layer.class_name, {layer.offset}});
      items.back().data = std::as_bytes(std::span(layers.emplace_back(numbers_of(layer))));
      if (is_int_grid) items.back().shape = Box2{{0, 0}, layer.cell_size};
    }
    for (const MapObject& object : layer.objects) {
      items.push_back({BakedKind::marker,
                       object.name,
                       object.class_name,
                       {object.center},
                       object.shape.placed({-object.center})});
    }
  }
  const auto add_option = [&](std::string_view name, std::string_view value) {
    items.push_back({.kind = BakedKind::data,
                     .name = name,
                     .class_name = map_option_class,
                     .data = bytes_of(value)});
  };
  add_option("map", source.name);
  const std::string rules = std::to_string(static_cast<int>(source.rules));
  add_option("rules", rules);
  if (source.options.units == MapUnits::pixels) add_option("pixels", {});
  if (!source.options.level.empty()) add_option("level", source.options.level);
  add_option("grid_tile_size", {});
  items.back().pose.position = source.options.grid_tile_size;
  for (const auto& [name, list] : name_lists(source.options)) {
    for (const std::string& value : *list) add_option(name, value);
  }
  for (const auto& [name, text] : source.texts) {
    items.push_back({.kind = BakedKind::data,
                     .name = name,
                     .class_name = map_file_class,
                     .data = bytes_of(text)});
  }
  for (const std::string& text : level.warnings)
    items.push_back({BakedKind::data, text, "warning"});
  return baked_bytes(items);
}

std::vector<std::byte> bake_any_map(const fs::path& file, const MapOptions& options) {
  if (baked_dimensions_of(file) != 0) {
    MapSource source = open_baked_map(file).source;
    source.options = merged_options(options, source.options);
    return bake_items_of(read_stored_source(file, source), source);
  }
  MapSource source = {to_utf8(file.filename()), {}, options, RulesVersion::latest};
  const fs::path map = file.parent_path() / file.filename();
  const MapFiles files(map, source.texts, MapFiles::From::disk);
  return bake_items_of(read_source_map(map, options), source);
}

}  // namespace

Level2 read_baked_map(const fs::path& file, const MapOptions& options) {
  BakedMap map = open_baked_map(file);
  const MapOptions baked =
      std::exchange(map.source.options, merged_options(options, map.source.options));
  const MapOptions& used = map.source.options;
  Level2 level = read_stored_source(file, map.source);
  // Use the stored shapes, as `open_baked` does: a later release might build different ones.
  if (used.units == baked.units && used.grid_tile_size == baked.grid_tile_size &&
      used.solid == baked.solid && used.one_way == baked.one_way &&
      used.passable == baked.passable && used.level == baked.level) {
    level.grid = map.solids[0];
    level.rest = map.solids.size() == 2 ? std::optional(map.solids[1]) : std::nullopt;
  }
  return level;
}

}  // namespace loaders

Loaded<std::vector<std::byte>> bake_map(const std::filesystem::path& file,
                                        const MapOptions& options) {
  return loaders::catch_errors<std::vector<std::byte>>(
      file, [&] { return loaders::bake_any_map(file, options); });
}

}  // namespace surefoot
