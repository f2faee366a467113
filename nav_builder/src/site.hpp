// What every stage of a build works with: the solid bodies, the character, and the grid of tiles.
#pragma once

#include <vector>

#include <surefoot/nav_builder.hpp>

#include "bot/plane.hpp"

namespace surefoot::nav_builder {

using bot::at_height;
using bot::flat;
using bot::upward;

// Grown on its four sides, and from the lowest height to the highest.
inline Box3 column_around(const Box3& box, double margin) {
  return {{box.min.x - margin, -max_coordinate, box.min.z - margin},
          {box.max.x + margin, max_coordinate, box.max.z + margin}};
}

struct TileKey {
  std::int32_t z = 0, x = 0;

  bool operator<(const TileKey& other) const { return z != other.z ? z < other.z : x < other.x; }
};

struct Site {
  // Copies the bodies that block the character and reach into `region`. The settings must be valid.
  Site(const World3& source, const NavSettings& given, const Box3& region);

  [[nodiscard]] Box3 bounds_of(TileKey tile) const;
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    return !world.cast_ray_any({from, to - from, distance(from, to)});
  }

  NavSettings settings;
  double cell;
  World3 world;
  std::vector<Box3> body_bounds;
  double lowest = unlimited;  // Of those bounds.
  // In no layer, for `World3::predict`.
  CharacterId character;
};

// The most that walkable ground rises across one cell.
inline double rise_per_cell(const Site& site) {
  const Vec3 slope = forward(site.settings.character.slope);
  return site.cell * slope.x / slope.z;
}

// A `NavTile` that owns its lists.
struct BuiltTile {
  TileKey key;
  double base = 0;
  std::vector<NavVertex> vertices = {};
  std::vector<NavPolygon> polygons = {};
  std::vector<TriangleIndices> triangles = {};
  Error error = {};

  [[nodiscard]] NavTile view() const { return {key.x, key.z, base, vertices, polygons, triangles}; }
};

}  // namespace surefoot::nav_builder
