#include "cli/ldtk_report.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace surefoot::app {
namespace {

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

}  // namespace

void add_ldtk_json(JsonObject& json, const Level2& map) {
  std::vector<JsonObject> levels;
  for (const MapLevel& level : map.levels) {
    JsonObject& entry = levels.emplace_back();
    entry.set("name", level.name);
    entry.set("world", level.world);
    entry.set("x", level.bounds.min.x);
    entry.set("y", level.bounds.min.y);
    entry.set("width", level.bounds.max.x - level.bounds.min.x);
    entry.set("height", level.bounds.max.y - level.bounds.min.y);
    entry.set("depth", level.depth);
    if (!level.group) entry.set("left_out", level.left_out);
  }
  json.set_whole("solid_objects", map.solid_objects);
  json.set_whole("tile_width", static_cast<std::uint64_t>(map.tile_size.x));
  json.set_whole("tile_height", static_cast<std::uint64_t>(map.tile_size.y));
  json.set_whole("levels", map.levels.size());
  json.set_whole("nonempty_cells", total(map, &MapLevel::nonempty_cells));
  json.set_whole("entities", total(map, &MapLevel::entities));
  json.set("layout", levels);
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

}  // namespace surefoot::app
