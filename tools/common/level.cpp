#include "common/level.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "common/errors.hpp"
#include "common/text.hpp"

namespace surefoot::app {

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) {
    std::fputs(("surefoot: warning: " + printable(warning) + "\n").c_str(), stderr);
  }
}

void finish_level(Level& level) {
  if (level.mesh.triangles.empty()) throw InputError(level.name + ": there are no triangles");
  level.shape = level.mesh.baked ? *level.mesh.baked : require(level.mesh.shape(), level.name);
  level.bounds = bounds_of(level.mesh);
}

Level open_level(const std::filesystem::path& file, const LevelOptions& options) {
  Level level;
  level.name = file.string();
  Level3 loaded = require(load_level(file, options));
  print_warnings(loaded.warnings);
  if (loaded.brush_map && options.scale == 1) {
    print_warnings({{level.name + ": a brush map is not in metres; --scale 0.03125 suits most"}});
  }
  level.mesh = std::move(loaded.mesh);
  finish_level(level);
  return level;
}

Level2 open_map(const std::filesystem::path& file, const MapOptions& options) {
  Level2 map = require(load_map(file, options));
  print_warnings(map.warnings);
  return map;
}

bool is_on_map(const Level2& map, Vec2 point) {
  if (map.format == MapFormat::ldtk) {
    return std::any_of(map.levels.begin(), map.levels.end(), [&](const MapLevel& level) {
      const auto [low, high] = level.bounds;
      return level.group && point.x >= low.x && point.y >= low.y && point.x < high.x &&
             point.y < high.y;
    });
  }
  const auto [column, row] = map.cell_at(point);
  return map.infinite || (column >= 0 && row >= 0 && std::cmp_less(column, map.width) &&
                          std::cmp_less(row, map.height));
}

std::array<Vec3, 3> corners_of(const LevelMesh& mesh, std::size_t triangle) {
  const auto [a, b, c] = mesh.triangles[triangle];
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

Vec3 area_normal(const std::array<Vec3, 3>& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

Box3 bounds_of(const LevelMesh& mesh) {
  if (mesh.triangles.empty()) return {};
  Box3 box = io::bounding_box(corners_of(mesh, 0));
  for (std::size_t i = 1; i < mesh.triangles.size(); ++i) {
    box = io::merged(box, io::bounding_box(corners_of(mesh, i)));
  }
  return box;
}

}  // namespace surefoot::app
