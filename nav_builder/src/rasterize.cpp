// From a world's shapes to a tile's spans.
#include <algorithm>
#include <cmath>

#include "voxels.hpp"

namespace surefoot::nav_builder {
namespace {

// Recast counts a column's voxels in 13 bits, and a span's free height in 8.
constexpr double max_layers = 8000, max_layers_of_character = 200;
constexpr double layers_per_cell = 4;

}  // namespace

Error rasterize(const Site& site, const Soup& soup, const Box3& region, Voxels& voxels) {
  const CharacterDef3& def = site.settings.character;
  if (soup.low > soup.high) return {};

  const double range = soup.high - soup.low + def.step + 2 * def.height;
  voxels.layer = std::max(
      {site.cell / layers_per_cell, def.height / max_layers_of_character, range / max_layers});
  if (voxels.layer > def.height / 6) {
    return {ErrorCode::too_large,
            "the floors of one tile are over 1,300 times the character's height apart"};
  }
  voxels.origin = {region.min.x, soup.low - 2 * voxels.layer, region.min.z};
  std::vector<float> corners;
  std::vector<unsigned char> areas;
  for (std::size_t i = 0; i < soup.triangles.size(); ++i) {
    areas.push_back(soup.is_walkable[i] ? RC_WALKABLE_AREA : RC_NULL_AREA);
    for (const Vec3 corner : soup.triangles[i]) {
      const Vec3 local = (corner - voxels.origin) / site.cell;
      for (int axis = 0; axis < 3; ++axis) corners.push_back(static_cast<float>(local[axis]));
    }
  }

  const auto layers = [&](double height) {
    return static_cast<int>(std::min(height / voxels.layer, max_layers));
  };
  const float low[] = {0, 0, 0};
  const float high[] = {grid_cells, static_cast<float>(range / site.cell), grid_cells};
  // Both are generous, since `fit_to_character` applies the exact limits.
  const int headroom = layers(def.height) - 2;
  const int climb = layers(std::max(def.step, rise_per_cell(site))) + 2;
  rcContext* context = &voxels.context;
  rcHeightfield solid;
  if (!rcCreateHeightfield(context, solid, grid_cells, grid_cells, low, high, 1,
                           static_cast<float>(voxels.layer / site.cell)) ||
      !rcRasterizeTriangles(context, corners.data(), areas.data(), static_cast<int>(areas.size()),
                            solid, climb)) {
    return recast_failed;
  }
  rcFilterLowHangingWalkableObstacles(context, climb, solid);
  rcFilterWalkableLowHeightSpans(context, headroom, solid);
  if (!add_footholds(site, soup, voxels, solid)) return recast_failed;
  if (rcGetHeightFieldSpanCount(context, solid) == 0) return {};
  return rcBuildCompactHeightfield(context, headroom, climb, solid, voxels.spans) ? Error{}
                                                                                  : recast_failed;
}

}  // namespace surefoot::nav_builder
