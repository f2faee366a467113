#include "cli/map_report.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "cli/ldtk_report.hpp"
#include "common/json_writer.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

const char* kind_name(LayerKind kind) {
  constexpr const char* names[] = {"tiles", "objects", "image", "group", "int_grid"};
  return names[static_cast<int>(kind)];
}

// The number of a layer's tiles or objects.
std::uint64_t count_in(const MapLayer& layer) {
  return layer.objects.size() +
         std::count_if(layer.tiles.begin(), layer.tiles.end(),
                       [](TileId tile) { return (tile & tile_id_mask) != 0; });
}

std::uint64_t count_in(const Level2& map, LayerKind kind) {
  std::uint64_t sum = 0;
  for (const MapLayer& layer : map.layers) sum += layer.kind == kind ? count_in(layer) : 0;
  return sum;
}

std::string layer_line(const MapLayer& layer) {
  std::string line = in_quotes(layer.name) + ": ";
  if (layer.kind == LayerKind::tiles || layer.kind == LayerKind::objects) {
    line += counted(count_in(layer), layer.kind == LayerKind::tiles ? "tile" : "object");
  } else {
    line += kind_name(layer.kind);
  }
  if (!layer.class_name.empty()) line += ", class " + in_quotes(layer.class_name);
  return layer.visible ? line : line + ", hidden";
}

// A table's rows for what blocks, what is one-way and what was left out.
std::string rules_text(const Level2& map) {
  constexpr std::pair<MapEffect, const char*> labels[] = {{MapEffect::blocks, "blocks"},
                                                          {MapEffect::one_way, "one-way"},
                                                          {MapEffect::left_out, "left out"}};
  const bool is_grid = map.format == MapFormat::grid;
  std::string text;
  for (auto [effect, label] : labels) {
    for (const MapRule& rule : map.rules) {
      if (rule.effect != effect) continue;
      const bool has_cells = is_grid || map.layers[rule.layer].kind == LayerKind::int_grid;
      const std::string what = rule.objects > 0 ? counted(rule.objects, "object")
                                                : counted(rule.tiles, has_cells ? "cell" : "tile");
      const std::string where = is_grid ? "" : " of " + in_quotes(map.layers[rule.layer].name);
      text +=
          table_row(std::exchange(label, ""), fmt::format("{}{} ({})", what, where, rule.reason));
    }
  }
  return text;
}

std::vector<JsonObject> rules_json(const Level2& map, MapEffect effect) {
  std::vector<JsonObject> rules;
  for (const MapRule& rule : map.rules) {
    if (rule.effect != effect) continue;
    JsonObject& entry = rules.emplace_back();
    entry.set("reason", rule.reason);
    entry.set("layer", map.layers[rule.layer].name);
    entry.set_whole("tiles", rule.tiles);
    entry.set_whole("objects", rule.objects);
  }
  return rules;
}

}  // namespace

std::string map_json(const Level2& map) {
  const bool tiled = map.format == MapFormat::tiled;
  JsonObject json;
  constexpr const char* kinds[] = {"grid", "tiled", "ldtk"};
  json.set("kind", kinds[static_cast<int>(map.format)]);
  json.set_whole("width", map.width);
  json.set_whole("height", map.height);
  json.set_whole("solid_cells", map.solid_cells);
  json.set("blocks", rules_json(map, MapEffect::blocks));
  json.set("one_way", rules_json(map, MapEffect::one_way));
  json.set("left_out", rules_json(map, MapEffect::left_out));
  json.set("warnings", map.warnings);
  if (map.format == MapFormat::ldtk) add_ldtk_json(json, map);
  if (!tiled) return json.text();

  std::vector<JsonObject> layers;
  for (const MapLayer& layer : map.layers) {
    JsonObject& entry = layers.emplace_back();
    entry.set("name", layer.name);
    entry.set("class", layer.class_name);
    entry.set("kind", kind_name(layer.kind));
    entry.set_whole("count", count_in(layer));
  }
  json.set_whole("solid_objects", map.solid_objects);
  json.set("orientation", orientation_name(map.orientation));
  json.set_flag("infinite", map.infinite);
  json.set_whole("tile_width", static_cast<std::uint64_t>(map.tile_size.x));
  json.set_whole("tile_height", static_cast<std::uint64_t>(map.tile_size.y));
  json.set_whole("nonempty_cells", count_in(map, LayerKind::tiles));
  json.set_whole("objects", count_in(map, LayerKind::objects));
  json.set("layers", layers);
  return json.text();
}

std::string map_text(const Level2& map) {
  if (map.format == MapFormat::ldtk) return ldtk_text(map) + rules_text(map);
  const std::string size = fmt::format("{} x {} cells", map.width, map.height);
  if (map.format == MapFormat::grid) {
    return table_row("kind", "grid") + table_row("size", size) +
           table_row("solid", counted(map.solid_cells, "cell")) + rules_text(map);
  }
  std::string text = table_row("kind", fmt::format("tiled, {}{}", orientation_name(map.orientation),
                                                   map.infinite ? ", infinite" : "")) +
                     table_row("size", fmt::format("{} of {} x {} pixels", size, map.tile_size.x,
                                                   map.tile_size.y)) +
                     table_row("tiles", with_commas(count_in(map, LayerKind::tiles))) +
                     table_row("objects", with_commas(count_in(map, LayerKind::objects))) +
                     table_row("solid", counted(map.solid_cells, "tile") + " and " +
                                            counted(map.solid_objects, "object"));
  for (const MapLayer& layer : map.layers) {
    std::string indent;
    for (auto group = layer.parent; group; group = map.layers[*group].parent) indent += "  ";
    text += table_row(&layer == map.layers.data() ? "layers" : "", indent + layer_line(layer));
  }
  return text + rules_text(map);
}

}  // namespace surefoot::app
