// A tile as Recast's spans: the tops of solid columns of voxels, with their free height.
#pragma once

#include <map>

#include <Recast.h>

#include "soup.hpp"

namespace surefoot::nav_builder {

// Cells around a tile that are built with it, so that both sides of a border agree.
inline constexpr int border_cells = 10;
inline constexpr int grid_cells = nav_tile_cells + 2 * border_cells;

inline constexpr Error recast_failed = {ErrorCode::too_large,
                                        "a tile is too complex for Recast, or memory ran out"};

// Recast gets lengths in cells, from `origin`, so that its floats suit any place and scale.
struct Voxels {
  rcContext context{false};
  rcCompactHeightfield spans;
  Vec3 origin;
  double layer = 0;  // A voxel's height, in world units.
  // By cell, what carries the character where nothing is under its middle.
  std::multimap<int, Touch3> footholds;
};

// Leaves `spans.spanCount` at 0 if there is no floor.
Error rasterize(const Site& site, const Soup& soup, const Box3& region, Voxels& voxels);

// Adds spans beside the ledges that are narrower than the character's radius. False if memory ran
// out.
bool add_footholds(const Site& site, const Soup& soup, Voxels& voxels, rcHeightfield& solid);

// Tests the spans against the real shapes, and removes those where the character has no ground or
// no room. Gives the rest their exact heights, and as their area the place of their material in
// `NavSettings::materials`, from 1.
void fit_to_character(const Site& site, const Soup& soup, Voxels& voxels);

BuiltTile build_tile(const Site& site, TileKey key);

}  // namespace surefoot::nav_builder
