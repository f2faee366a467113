// From a tile's spans to convex polygons and the triangles that give their heights.
#include <algorithm>
#include <cmath>
#include <memory>

#include "voxels.hpp"

namespace surefoot::nav_builder {
namespace {

// In cells, as Recast takes them.
constexpr int min_region_area = 4, merged_region_area = 1600;
// The first straightens a staircase of cells at any angle. A region that it changes by more than
// the fraction of its area, such as a rail or a narrow door, gets the second.
constexpr float outline_error = 1.45F, narrow_outline_error = 0.9F;
constexpr double max_area_change = 0.25;
constexpr float height_sample_distance = 6, height_error = 1;
constexpr int max_corners = NavPolygon::max_corners;

using Detail = std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)>;

double area_within(const rcContour& outline) {
  double twice = 0;
  const auto count = static_cast<std::size_t>(outline.nverts);
  for (std::size_t i = 0; i < count; ++i) {
    const int *a = &outline.verts[4 * i], *b = &outline.verts[4 * ((i + 1) % count)];
    twice += a[2] * b[0] - a[0] * b[2];
  }
  return twice / 2;
}

// Both sets have the same corners where regions meet, so their outlines can be mixed.
bool trace_outlines(Voxels& voxels, rcContourSet& outlines) {
  rcContourSet straight;
  if (!rcBuildContours(&voxels.context, voxels.spans, narrow_outline_error, 0, outlines, 0) ||
      !rcBuildContours(&voxels.context, voxels.spans, outline_error, 0, straight, 0)) {
    return false;
  }
  // Recast has merged each region's holes into its one outline, and left them empty.
  std::vector<rcContour*> of_region(voxels.spans.maxRegions + 1);
  for (rcContour& outline : std::span(straight.conts, straight.nconts)) {
    if (outline.nverts >= 3) of_region[outline.reg] = &outline;
  }
  for (rcContour& outline : std::span(outlines.conts, outlines.nconts)) {
    rcContour* other = of_region[outline.reg];
    const double area = area_within(outline);
    if (other == nullptr || std::abs(area_within(*other) - area) > max_area_change * area) continue;
    std::swap(outline, *other);
    of_region[outline.reg] = nullptr;
  }
  return true;
}

// Where an outline crosses itself, Recast may make a polygon that is not convex.
bool is_convex(const BuiltTile& tile, const NavPolygon& polygon) {
  const auto corner = [&](std::uint32_t i) {
    const NavVertex& vertex = tile.vertices[polygon.corners[i % polygon.corner_count]];
    return Vec2{vertex.x, vertex.z};
  };
  double area = 0;
  for (std::uint32_t i = 0; i < polygon.corner_count; ++i) {
    area += cross(corner(i), corner(i + 1));
    for (std::uint32_t j = 1; j < polygon.corner_count; ++j) {
      const Vec2 other = corner(i + j) - corner(i);
      if (other == Vec2{} || cross(corner(i + 1) - corner(i), other) < 0) return false;
    }
  }
  return area > 0;
}

// Recast's detail mesh starts with the polygon's own corners. A polygon that needs no more than
// those, and is level, gets no triangles.
void add_heights(const Site& site, const Voxels& voxels, const rcPolyMeshDetail& detail,
                 std::size_t number, NavPolygon& polygon, BuiltTile& tile) {
  const unsigned int* part = &detail.meshes[4 * number];
  const auto corners = std::span(polygon.corners).first(polygon.corner_count);
  const auto is_level = [&](std::uint32_t i) {
    return tile.vertices[i].y == tile.vertices[corners[0]].y;
  };
  if (part[1] <= corners.size() && std::all_of(corners.begin(), corners.end(), is_level)) return;
  std::vector<std::uint32_t> indices(corners.rbegin(), corners.rend());
  for (std::size_t i = corners.size(); i < part[1]; ++i) {
    const float* at = &detail.verts[3 * (part[0] + i)];
    indices.push_back(static_cast<std::uint32_t>(tile.vertices.size()));
    // Recast lifts these by one voxel.
    tile.vertices.push_back({std::clamp<float>(at[0] - border_cells, 0, nav_tile_cells),
                             static_cast<float>(at[1] * site.cell - voxels.layer),
                             std::clamp<float>(at[2] - border_cells, 0, nav_tile_cells)});
  }
  for (std::size_t i = 0; i < part[3]; ++i) {
    const unsigned char* triangle = &detail.tris[4 * (part[2] + i)];
    tile.triangles.push_back({indices[triangle[0]], indices[triangle[1]], indices[triangle[2]]});
  }
  polygon.triangle_count = part[3];
}

void convert(const Site& site, const Voxels& voxels, const rcPolyMesh& mesh,
             const rcPolyMeshDetail& detail, BuiltTile& tile) {
  tile.base = voxels.origin.y;
  for (std::size_t i = 0; i < static_cast<std::size_t>(mesh.nverts); ++i) {
    const unsigned short* at = &mesh.verts[3 * i];
    tile.vertices.push_back({static_cast<float>(at[0]), static_cast<float>(at[1] * voxels.layer),
                             static_cast<float>(at[2])});
  }
  for (std::size_t i = 0; i < static_cast<std::size_t>(mesh.npolys); ++i) {
    const unsigned short* first = &mesh.polys[i * 2 * max_corners];
    const unsigned short* end = std::find(first, first + max_corners, RC_MESH_NULL_IDX);
    NavPolygon polygon = {.corner_count = static_cast<std::uint32_t>(end - first)};
    std::reverse_copy(first, end, polygon.corners.begin());
    if (!is_convex(tile, polygon)) continue;
    if (mesh.areas[i] <= site.settings.materials.size()) {
      polygon.material = site.settings.materials[mesh.areas[i] - 1];
    }
    add_heights(site, voxels, detail, i, polygon, tile);
    tile.polygons.push_back(polygon);
  }
}

}  // namespace

BuiltTile build_tile(const Site& site, TileKey key) {
  BuiltTile tile = {key};
  Voxels voxels;
  const Box3 region = column_around(site.bounds_of(key), border_cells * site.cell);
  const Soup soup(site, region);
  tile.error = rasterize(site, soup, region, voxels);
  if (tile.error || voxels.spans.spanCount == 0) return tile;
  fit_to_character(site, soup, voxels);

  rcContext* context = &voxels.context;
  rcContourSet outlines;
  rcPolyMesh mesh;
  const Detail detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  const bool is_built =
      detail && rcBuildDistanceField(context, voxels.spans) &&
      rcBuildRegions(context, voxels.spans, border_cells, min_region_area, merged_region_area) &&
      trace_outlines(voxels, outlines) &&
      (outlines.nconts == 0 ||
       (rcBuildPolyMesh(context, outlines, max_corners, mesh) &&
        rcBuildPolyMeshDetail(context, mesh, voxels.spans, height_sample_distance, height_error,
                              *detail)));
  if (is_built) {
    convert(site, voxels, mesh, *detail, tile);
  } else {
    tile.error = recast_failed;
  }
  return tile;
}

}  // namespace surefoot::nav_builder
