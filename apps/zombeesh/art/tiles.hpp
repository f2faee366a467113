// The layout of tiles.png, and autotiling.
#pragma once

#include <array>
#include <cstdint>

#include <surefoot/tile_grid.hpp>

namespace zombeesh {

inline constexpr int tile_pixels = 32, tile_columns = 16;

/// Kinds of ground with an edge. Each has a tile for every arrangement of neighbours.
enum class Patch : std::uint8_t {
  dry_grass,
  dirt,
  asphalt,
  paving,
  water,
  deep_water,
  rock,
  crag,
  brick,
  red_roof,
  grey_roof
};

inline constexpr std::array patch_names = {"dry grass", "dirt",       "asphalt",  "paving",
                                           "water",     "deep water", "rock",     "crag",
                                           "brick",     "red roof",   "grey roof"};

/// The sheet starts with plain grass and with details to scatter on it. The patches follow.
inline constexpr int grass_tiles = 8, detail_tiles = 8;
inline constexpr int edge_tiles = 46, middle_tiles = 6, patch_tiles = edge_tiles + middle_tiles;
/// Road paint, along the top and along the left of a cell; a skylight; and a vent.
inline constexpr int first_fitting = grass_tiles + detail_tiles, fitting_tiles = 4;
inline constexpr int first_patch_tile = first_fitting + fitting_tiles;

/// Neighbour offsets, clockwise from the top as in Tiled's terrain sets. Bit i of a mask is the
/// i-th.
inline constexpr std::array<surefoot::Cell, 8> around = {
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// A corner matters only if both the sides beside it are in the patch too.
constexpr unsigned without_lone_corners(unsigned mask) {
  const unsigned before = mask << 1, after = mask >> 1 | mask << 7;
  return mask & (0x55 | (before & after));
}

/// The masks of a patch's edge tiles, in the sheet's order.
inline constexpr std::array<unsigned, edge_tiles> edge_masks = [] {
  std::array<unsigned, edge_tiles> masks = {};
  for (unsigned mask = 0, count = 0; mask < 0xff; ++mask) {
    if (without_lone_corners(mask) == mask) masks[count++] = mask;
  }
  return masks;
}();

/// A hash of a cell and a seed.
constexpr std::uint32_t hash_cell(int x, int y, int seed) {
  std::uint32_t bits = x * 0x9e3779b1U ^ y * 0x85ebca77U ^ seed * 0xc2b2ae3dU;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  bits = (bits ^ bits >> 12) * 0x297a2d39U;
  return bits ^ bits >> 15;
}

/// This and `patch_tile` return a map's tile id: the index in the sheet, plus one.
constexpr std::uint32_t grass_tile(surefoot::Cell cell) {
  return 1 + hash_cell(cell.column, cell.row, 1) % grass_tiles;
}

/// 0 outside the patch.
template <class InPatch>
std::uint32_t patch_tile(Patch patch, surefoot::Cell cell, const InPatch& in_patch) {
  if (!in_patch(cell)) return 0;
  unsigned mask = 0;
  for (unsigned i = 0; i < around.size(); ++i) {
    const surefoot::Cell next = {cell.column + around[i].column, cell.row + around[i].row};
    if (in_patch(next)) mask |= 1U << i;
  }
  std::uint32_t shape = 0;
  while (shape < edge_tiles && edge_masks[shape] != without_lone_corners(mask)) ++shape;
  if (shape == edge_tiles) shape += hash_cell(cell.column, cell.row, 2) % middle_tiles;
  return 1 + first_patch_tile + static_cast<std::uint32_t>(patch) * patch_tiles + shape;
}

}  // namespace zombeesh
