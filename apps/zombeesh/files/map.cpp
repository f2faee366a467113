// Lays the game's cells over a map, at the coarsest scale that leaves room for a game.
#include "zombeesh/files/map.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/level.hpp"
#include "common/state_hash.hpp"
#include "zombeesh/files/map_cells.hpp"
#include "zombeesh/files/map_sites.hpp"

namespace zombeesh {
namespace {

namespace fs = std::filesystem;
using surefoot::Level2;

// The scales to try, in cells along a tile's shorter side.
constexpr std::array scales = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96};
// A map that has to be enlarged is cropped to this many cells a side, round its open ground.
constexpr int max_enlarged_side = 512;

std::uint64_t fingerprint_of(const Level2& level) {
  surefoot::app::StateHash hash;
  hash.add(level.bounds.min);
  hash.add(level.bounds.max);
  for (const surefoot::MapLayer& layer : level.layers) {
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      if (layer.tiles[i] != 0) hash.add(Vec2{static_cast<double>(i), 1.0 * layer.tiles[i]});
    }
    for (const surefoot::MapObject& object : layer.objects) hash.add(object.center);
  }
  return hash.value();
}

// An infinite map may have objects and no tiles, or nothing at all.
Box2 extent_of(const Level2& level) {
  const auto has_area = [](const Box2& box) {
    return box.min.x < box.max.x && box.min.y < box.max.y;
  };
  if (has_area(level.bounds)) return level.bounds;
  if (level.rest && has_area(level.rest->bounds())) return level.rest->bounds();
  return {{}, level.tile_size};
}

// All of `extent` if it fits in `max_side` cells; otherwise the part round `focus`.
CellFrame frame_of(const Box2& extent, double cell_size, Vec2 focus, int max_side) {
  CellFrame frame = {.cell_size = cell_size};
  for (int axis = 0; axis < 2; ++axis) {
    const double whole = std::ceil((extent.max[axis] - extent.min[axis]) / cell_size - 1e-6);
    const double kept = std::clamp<double>(whole, 1, max_side);
    const double wanted = std::floor((focus[axis] - extent.min[axis]) / cell_size - kept / 2);
    frame.origin[axis] =
        extent.min[axis] + std::max(std::min(wanted, whole - kept), 0.0) * cell_size;
    (axis == 0 ? frame.columns : frame.rows) = static_cast<int>(kept);
    frame.is_cropped = frame.is_cropped || kept < whole;
  }
  return frame;
}

std::vector<Vec2> places_named(const Level2& level, std::initializer_list<const char*> names) {
  std::vector<Vec2> points;
  for (const char* name : names) {
    for (const surefoot::MapObject* object : level.objects(name)) points.push_back(object->center);
  }
  return points;
}

NamedSites sites_in(const Level2& level, const CellFrame& frame) {
  const auto cells_named = [&](std::initializer_list<const char*> names) {
    std::vector<Vec2> points = places_named(level, names);
    for (Vec2& place : points) place = (place - frame.origin) / frame.cell_size;
    return points;
  };
  return {cells_named({"base"}), cells_named({"spawn", "lair"}), cells_named({"barrel"})};
}

fs::path resolved(const fs::path& file) {
  std::error_code ignored;
  const bool is_bundled =
      std::find(bundled_maps.begin(), bundled_maps.end(), file) != bundled_maps.end();
  return is_bundled && !fs::is_regular_file(file, ignored) ? bundled_file(file.string() + ".tmx")
                                                           : file;
}

}  // namespace

fs::path bundled_file(const std::string& name) {
  return surefoot::app::bundled_level("zombeesh") / name;
}

void transfer(Archive& archive, MapSource& source) {
  archive.text(source.file, 1 << 16, "the map's name");
  archive.bits(source.fingerprint);
  archive.vector(source.origin, 1e15, "the map's origin");
  archive.real(source.cell_size, 1e-9, 1e15, "the map's scale");
}

Map open_map(const fs::path& file, const std::vector<std::string>& solid) {
  const fs::path path = resolved(file);
  const Level2 level = surefoot::app::require(
      surefoot::load_map(path, {.units = surefoot::MapUnits::pixels, .solid = solid}));
  const MapCells cells(level, path.string());
  const Box2 extent = extent_of(level);
  const std::vector<Vec2> bases = places_named(level, {"base"});
  Vec2 focus = bases.empty() ? cells.open_point_near_middle(extent) : bases.front();
  const double tile = std::min(level.tile_size.x, level.tile_size.y);
  // Use finer cells for slopes and thin walls, unless the map is large.
  const bool is_large =
      std::max(extent.max.x - extent.min.x, extent.max.y - extent.min.y) > 100 * tile;
  const int least_scale = cells.has_only_whole_tiles() || is_large ? 1 : 2;

  for (const int scale : std::span(scales).subspan(least_scale - 1)) {
    const CellFrame frame = frame_of(extent, tile / scale, focus,
                                     scale == least_scale ? max_terrain_side : max_enlarged_side);
    Map map = {
        .terrain = {.ground = cells.ground_in(frame), .base = {}, .lairs = {}, .barrels = {}},
        .source = {fs::absolute(path).string(), 0, frame.origin, frame.cell_size},
        .warnings = level.warnings};
    const SiteReport report = choose_sites(map.terrain, sites_in(level, frame));
    if (report.middle) focus = frame.origin + *report.middle * frame.cell_size;
    if (!report.playable) continue;
    for (const std::string& warning : report.warnings) {
      map.warnings.push_back(fmt::format("{}: {}", path.string(), warning));
    }
    if (frame.is_cropped) {
      map.warnings.push_back(fmt::format("{}: only {} x {} cells of it are played", path.string(),
                                         frame.columns, frame.rows));
    }
    map.source.fingerprint = fingerprint_of(level);
    return map;
  }
  throw surefoot::app::InputError(
      path.string() +
      ": there is no open ground for a base; if its floor is taken to be solid, "
      "name what really is with --solid");
}

std::optional<Level2> find_art(const MapSource& source) {
  // Also look among the bundled maps, in case the save is from another machine.
  const fs::path file = source.file;
  for (const fs::path& path : {file, bundled_file(file.filename().string())}) {
    std::error_code ignored;
    // A save is untrusted, and must not make the game open a network share.
    if (path.generic_string().starts_with("//") || !fs::is_regular_file(path, ignored)) continue;
    surefoot::Loaded<Level2> level = surefoot::load_map(path, {surefoot::MapUnits::pixels});
    if (level && fingerprint_of(*level) == source.fingerprint) return std::move(*level);
  }
  return std::nullopt;
}

}  // namespace zombeesh
