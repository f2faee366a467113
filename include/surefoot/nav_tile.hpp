/// What a navigation mesh is made of. Only a builder needs this; see <surefoot/nav_builder.hpp>.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <surefoot/nav_settings.hpp>
#include <surefoot/shape.hpp>

namespace surefoot {

/// Seen from above, space is divided into square cells, this many to the character's radius.
inline constexpr int nav_cells_per_radius = 3;
/// A tile's side, in cells. Tile (0, 0) starts at the origin.
inline constexpr int nav_tile_cells = 256;
/// The most tiles of one mesh, and the most vertices, polygons or links of one tile.
inline constexpr std::uint32_t max_nav_tiles = 65'536, max_nav_tile_elements = 1U << 18;
/// The greatest magnitude of a tile's `x` and `z`.
inline constexpr std::int32_t max_nav_tile_index = 1 << 22;

/// `x` and `z` are in cells from the tile's lowest corner. `y` is in world units above its `base`.
struct NavVertex {
  float x = 0, y = 0, z = 0;
};

/// A convex piece of floor. Two polygons are neighbours if they share two corners, or if they meet
/// at the border between two tiles within half the character's height.
struct NavPolygon {
  static constexpr std::uint32_t max_corners = 8;
  /// Stands for every material that is not in `NavSettings::materials`.
  static constexpr std::uint32_t other_material = 0xffffffff;

  /// Positions in `NavTile::vertices`, whose `x` and `z` must be whole. They turn from +X to +Z.
  std::array<std::uint32_t, max_corners> corners = {};
  std::uint32_t corner_count = 0;
  /// How many of `NavTile::triangles` give its heights. With none, its corners do.
  std::uint32_t triangle_count = 0;
  std::uint32_t material = other_material;
};

/// A square of a navigation mesh, with all of its floors.
struct NavTile {
  /// Its column and row.
  std::int32_t x = 0, z = 0;
  double base = 0;
  std::span<const NavVertex> vertices = {};
  std::span<const NavPolygon> polygons = {};
  /// Those of the first polygon, then those of the second, and so on.
  std::span<const TriangleIndices> triangles = {};
  /// The links that were found from this tile. One with an end off the mesh is ignored.
  std::span<const NavLink> links = {};
};

}  // namespace surefoot
