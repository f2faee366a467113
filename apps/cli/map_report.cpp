#include "cli/map_report.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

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

Json rules_json(const Level2& map, MapEffect effect) {
  Json rules = Json::array();
  for (const MapRule& rule : map.rules) {
    if (rule.effect != effect) continue;
    rules.push_back({{"reason", rule.reason},
                     {"layer", map.layers[rule.layer].name},
                     {"tiles", rule.tiles},
                     {"objects", rule.objects}});
  }
  return rules;
}

std::uint64_t total(const Level2& map, std::uint64_t MapLevel::* count) {
  std::uint64_t sum = 0;
  for (const MapLevel& level : map.levels) sum += level.*count;
  return sum;
}

std::string level_line(const MapLevel& level) {
  const std::string name =
      in_quotes(level.world.empty() ? level.name : level.world + "/" + level.name);
  if (!level.group) return fmt::format("{}: left out, since {}", name, level.left_out);
  const auto [low, high] = level.bounds;
  return fmt::format("{}: {:g} x {:g} at {:g},{:g}", name, high.x - low.x, high.y - low.y, low.x,
                     low.y);
}

void add_tile_size(Json& json, const Level2& map) {
  json["tile_width"] = static_cast<std::uint64_t>(map.tile_size.x);
  json["tile_height"] = static_cast<std::uint64_t>(map.tile_size.y);
}

void add_ldtk_json(Json& json, const Level2& map) {
  Json levels = Json::array();
  for (const MapLevel& level : map.levels) {
    Json& entry = levels.emplace_back();
    entry["name"] = level.name;
    entry["world"] = level.world;
    entry["x"] = level.bounds.min.x;
    entry["y"] = level.bounds.min.y;
    entry["width"] = level.bounds.max.x - level.bounds.min.x;
    entry["height"] = level.bounds.max.y - level.bounds.min.y;
    entry["depth"] = level.depth;
    if (!level.group) entry["left_out"] = level.left_out;
  }
  json["solid_objects"] = map.solid_objects;
  add_tile_size(json, map);
  json["levels"] = map.levels.size();
  json["nonempty_cells"] = total(map, &MapLevel::nonempty_cells);
  json["entities"] = total(map, &MapLevel::entities);
  json["layout"] = levels;
}

std::string ldtk_text(const Level2& map) {
  std::string text = table_row("kind", "ldtk") +
                     table_row("size", fmt::format("{} x {} cells of {} x {} pixels", map.width,
                                                   map.height, map.tile_size.x, map.tile_size.y)) +
                     table_row("IntGrid", counted(total(map, &MapLevel::nonempty_cells), "cell")) +
                     table_row("entities", with_commas(total(map, &MapLevel::entities))) +
                     table_row("solid", counted(map.solid_cells, "cell") + " and " +
                                            counted(map.solid_objects, "object"));
  for (const MapLevel& level : map.levels) {
    text += table_row(&level == map.levels.data() ? "levels" : "", level_line(level));
  }
  return text;
}

}  // namespace

std::string map_json(const Level2& map) {
  const bool tiled = map.format == MapFormat::tiled;
  Json json;
  constexpr const char* kinds[] = {"grid", "tiled", "ldtk"};
  json["kind"] = kinds[static_cast<int>(map.format)];
  json["width"] = map.width;
  json["height"] = map.height;
  json["solid_cells"] = map.solid_cells;
  json["blocks"] = rules_json(map, MapEffect::blocks);
  json["one_way"] = rules_json(map, MapEffect::one_way);
  json["left_out"] = rules_json(map, MapEffect::left_out);
  json["warnings"] = map.warnings;
  if (map.format == MapFormat::ldtk) add_ldtk_json(json, map);
  if (!tiled) return report_text(json);

  Json layers = Json::array();
  for (const MapLayer& layer : map.layers) {
    layers.push_back({{"name", layer.name},
                      {"class", layer.class_name},
                      {"kind", kind_name(layer.kind)},
                      {"count", count_in(layer)}});
  }
  json["solid_objects"] = map.solid_objects;
  json["orientation"] = orientation_name(map.orientation);
  json["infinite"] = map.infinite;
  add_tile_size(json, map);
  json["nonempty_cells"] = count_in(map, LayerKind::tiles);
  json["objects"] = count_in(map, LayerKind::objects);
  json["layers"] = layers;
  return report_text(json);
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
