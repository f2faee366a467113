#include "scenario/read_scenery.hpp"

#include <string>

#include <fmt/core.h>
#include <surefoot/loaders.hpp>

#include "io/error.hpp"
#include "io/file.hpp"
#include "scenario/read_shapes.hpp"

namespace surefoot::app {
namespace {

// `level` is a file name, or an object with a file name and options.
std::filesystem::path file_of(const JsonValue& level, const std::filesystem::path& folder) {
  const std::string name = level.is_text() ? level.text() : level.at("file").text();
  if (name.empty() || name.find('\0') != std::string::npos) level.fail("this is not a file's name");
  try {
    return io::referenced_file(folder / "scenario", name);
  } catch (const io::InputError& error) {
    level.fail(error.what());
  }
}

std::vector<std::string> read_names(const JsonValue& json, std::string_view key) {
  std::vector<std::string> names;
  for (const JsonValue& name : json.list_in(key)) names.push_back(name.text());
  return names;
}

Shape3 read_mesh_level(const JsonValue& json, const std::filesystem::path& folder) {
  LevelOptions options;
  if (!json.is_text()) {
    json.allow_keys({"file", "scale", "up", "skip", "ignore_name_hints", "ignore_physics"});
    if (const auto scale = json.find("scale")) options.scale = scale->positive();
    if (const auto up = json.find("up")) options.up = static_cast<UpAxis>(up->choice({"y", "z"}));
    options.skip = read_names(json, "skip");
    if (const auto flag = json.find("ignore_name_hints"))
      options.ignore_name_hints = flag->boolean();
    if (const auto flag = json.find("ignore_physics")) options.ignore_physics = flag->boolean();
  }
  return accepted(load_mesh(file_of(json, folder), options), json);
}

Level2 read_map(const JsonValue& json, const std::filesystem::path& folder) {
  MapOptions options;
  if (!json.is_text()) {
    json.allow_keys({"file", "units", "solid", "one_way", "passable", "level"});
    if (const auto units = json.find("units")) {
      options.units = static_cast<MapUnits>(units->choice({"tiles", "pixels"}));
    }
    options.solid = read_names(json, "solid");
    options.one_way = read_names(json, "one_way");
    options.passable = read_names(json, "passable");
    if (const auto level = json.find("level")) options.level = level->text();
  }
  return accepted(load_map(file_of(json, folder), options), json);
}

Shape2 read_tiles(const JsonValue& json) {
  constexpr std::string_view signs = ".#-/\\";
  constexpr Tile meanings[] = {tile::empty, tile::solid, tile::one_way, tile::slope_up,
                               tile::slope_down};
  json.allow_keys({"rows"});
  const std::vector<JsonValue> rows = json.at("rows").list();
  const std::size_t columns = rows.empty() ? 0 : rows[0].text().size();
  if (columns == 0) json.at("rows").fail("there are no tiles");
  std::vector<Tile> tiles;
  for (const JsonValue& row : rows) {
    const std::string text = row.text();
    if (const std::size_t odd = text.find_first_not_of(signs); odd != std::string::npos) {
      row.fail(fmt::format(R"(column {} is none of . # - / \)", odd));
    }
    if (text.size() != columns) {
      row.fail(fmt::format("this row has {} tiles, but the first has {}", text.size(), columns));
    }
    for (const char sign : text) tiles.push_back(meanings[signs.find(sign)]);
  }
  return accepted(make_tile_grid({.columns = static_cast<std::uint32_t>(columns),
                                  .rows = static_cast<std::uint32_t>(rows.size()),
                                  .tiles = tiles}),
                  json);
}

}  // namespace

template <>
std::vector<Shape2> read_scenery(const JsonValue& scenario, const std::filesystem::path& folder) {
  std::vector<Shape2> shapes;
  if (const auto tiles = scenario.find("tiles")) shapes.push_back(read_tiles(*tiles));
  if (const auto level = scenario.find("level")) {
    const Level2 map = read_map(*level, folder);
    shapes.push_back(map.grid);
    if (map.rest) shapes.push_back(*map.rest);
  }
  return shapes;
}

template <>
std::vector<Shape3> read_scenery(const JsonValue& scenario, const std::filesystem::path& folder) {
  if (const auto tiles = scenario.find("tiles")) tiles->fail(R"(tiles need "dimensions": 2)");
  const auto level = scenario.find("level");
  if (!level) return {};
  return {read_mesh_level(*level, folder)};
}

}  // namespace surefoot::app
