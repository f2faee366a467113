#include "crowd/nav_bake.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

namespace surefoot::godot {
namespace {

// Godot is given each tile in cells, so that its polygons have the whole corners that the core
// needs.
constexpr double voxel_height = 0.5;                 // In cells.
constexpr double border = nav_cells_per_radius + 3;  // Cells around a tile that Recast must see.
constexpr double most_tiles = 1024;
constexpr double boundary_size = 2e4;  // A body wider than this, in metres, is a world boundary.

using Triangle = std::array<Vec3, 3>;

double doubled_area(Vec3 a, Vec3 b, Vec3 c) {
  return cross(Vec2{b.x - a.x, b.z - a.z}, Vec2{c.x - a.x, c.z - a.z});
}
double doubled_area(const Triangle& t) { return doubled_area(t[0], t[1], t[2]); }

bool has_center_within(const Triangle& inner, const Triangle& outer) {
  const Vec3 center = (inner[0] + inner[1] + inner[2]) / 3;
  return std::min({doubled_area(outer[0], outer[1], center),
                   doubled_area(outer[1], outer[2], center),
                   doubled_area(outer[2], outer[0], center)}) >= -1e-2;
}

struct TileData {
  std::vector<NavVertex> vertices;
  std::vector<NavPolygon> polygons;
  std::vector<TriangleIndices> triangles;

  // The core joins polygons that share vertices. Recast's floors are a voxel too high.
  TriangleIndices add(const Triangle& triangle, double cell) {
    TriangleIndices corners = {};
    for (std::size_t i = 0; i < 3; ++i) {
      const auto within = [](double cells) {
        return static_cast<float>(std::clamp(cells, 0.0, 1.0 * nav_tile_cells));
      };
      const std::array key = {within(triangle[i].x),
                              static_cast<float>((triangle[i].y - voxel_height) * cell),
                              within(triangle[i].z)};
      corners[i] = index_.try_emplace(key, vertices.size()).first->second;
      if (corners[i] == vertices.size()) vertices.push_back({key[0], key[1], key[2]});
    }
    return corners;
  }

 private:
  std::map<std::array<float, 3>, std::uint32_t> index_;
};

class Baker {
 public:
  Baker(const Space<3>& space, const NavSettings& settings)
      : space_(space),
        settings_(settings),
        cell_(settings.character.radius / nav_cells_per_radius) {}

  Result<NavMesh> bake() {
    const std::optional<Box3> bounds = level_bounds();
    if (!bounds) return make_nav_mesh(settings_, {});
    const double side = cell_ * nav_tile_cells;
    const Vec3 low = bounds->min / side, high = bounds->max / side;
    if (!((high.x - low.x + 1) * (high.z - low.z + 1) <= most_tiles) ||
        !(length(low) < max_nav_tile_index)) {
      return Error{ErrorCode::too_large,
                   "the level is too large to bake for agents of this radius: turn `navigation` "
                   "off, or use load_navigation"};
    }
    for (auto z = static_cast<std::int32_t>(std::floor(low.z)); z <= high.z; ++z) {
      for (auto x = static_cast<std::int32_t>(std::floor(low.x)); x <= high.x; ++x) {
        bake_tile(x, z, *bounds);
      }
    }
    return make_nav_mesh(settings_, tiles_);
  }

 private:
  bool is_level(BodyId body) const {
    const MirroredNode<3>* node = space_.mirror.find(*space_.world.user_data(body));
    return node != nullptr && node->source().motion == Motion::still;
  }

  // Of a world boundary, only the part around the other bodies and the origin counts.
  std::optional<Box3> level_bounds() const {
    std::vector<BodyId> bodies(space_.world.body_count());
    space_.world.list_bodies(bodies);
    std::optional<Box3> bounds;
    bool has_boundary = false;
    for (const BodyId body : bodies) {
      const BodyInfo3 info = *space_.world.body_info(body);
      if (!is_level(body) || (info.layers & settings_.character.mask) == 0) continue;
      Box3 box = info.shape.placed(info.pose).bounds();
      if (distance(box.min, box.max) > boundary_size) {
        has_boundary = true;
        box = {info.pose.position, info.pose.position};
      }
      bounds = merged(bounds.value_or(box), box);
    }
    const Vec3 margin = all_ones<3> * (cell_ * (has_boundary ? nav_tile_cells : border));
    if (bounds) bounds = {bounds->min - margin, bounds->max + margin};
    return bounds;
  }

  void bake_tile(std::int32_t x, std::int32_t z, const Box3& bounds) {
    const Vec3 corner = {x * nav_tile_cells * cell_, bounds.min.y, z * nav_tile_cells * cell_};
    const double height = (bounds.max.y - bounds.min.y + settings_.character.height) / cell_;
    const Vec3 size = {nav_tile_cells + 2 * border, height, nav_tile_cells + 2 * border};
    const Vec3 low = {-border, 0, -border};
    std::vector<Vec3> faces;
    const auto add_face = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle& style) {
      if (!is_level(style.body)) return;
      for (const Vec3 point : {a, c, b}) faces.push_back((point - corner) / cell_);
    };
    space_.world.draw({.triangle = add_face,
                       .triggers = false,
                       .characters = false,
                       .mask = settings_.character.mask,
                       .region = Box3::from_corner(corner + low * cell_, size * cell_)});
    if (faces.empty()) return;
    const auto source = Ref<gd::NavigationMeshSourceGeometryData3D>::make();
    source.add_faces(Packed<Vector<3>>::from(faces), {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {}});
    // Godot returns only Recast's detail mesh. With no detail, that is the polygons themselves.
    const TileData& tile = data_.emplace_back(
        joined(run_recast(source, {low, size}, 1e4), run_recast(source, {low, size}, 6)));
    tiles_.push_back({x, z, corner.y, tile.vertices, tile.polygons, tile.triangles});
  }

  // Returns triangles that turn from +X to +Z. `detail` is the distance between height samples.
  std::vector<Triangle> run_recast(Handle source, const Aabb& region, double detail) const {
    const CharacterDef3& character = settings_.character;
    const double voxel = cell_ * voxel_height;
    const std::pair<const char*, double> options[] = {
        {"cell_size", 1},
        {"cell_height", voxel_height},
        {"border_size", border},
        {"agent_radius", nav_cells_per_radius},
        {"agent_height", std::ceil(character.height / voxel - 1e-6) * voxel_height},
        {"agent_max_climb", std::floor(character.step / voxel + 1e-6) * voxel_height},
        {"agent_max_slope", character.slope},
        {"vertices_per_polygon", 3},
        {"edge_max_length", 48},
        {"detail_sample_distance", detail},
        {"detail_sample_max_error", detail / 3}};
    const auto mesh = Ref<gd::NavigationMesh>::make();
    for (const auto& [name, value] : options) mesh.set(name, value);
    mesh.set("filter_low_hanging_obstacles", true);
    mesh.set("filter_walkable_low_height_spans", true);
    mesh.set_filter_baking_aabb(region);
    gd::NavigationServer3D::singleton().bake_from_source_geometry_data(mesh, source, {});

    const Packed<Vector<3>> packed = mesh.get_vertices();
    const std::span<const Vector<3>> vertices = packed.read();
    std::vector<Triangle> triangles;
    for (std::int64_t i = 0; i < mesh.get_polygon_count(); ++i) {
      const Packed<std::int32_t> polygon = mesh.get_polygon(i);
      const std::span<const std::int32_t> at = polygon.read();
      const Triangle triangle = {vertices[at[0]], vertices[at[1]], vertices[at[2]]};
      if (doubled_area(triangle) > 1e-3) triangles.push_back(triangle);
    }
    return triangles;
  }

  // `details` has the triangles of the first polygon, then those of the second, and so on.
  TileData joined(const std::vector<Triangle>& polygons,
                  const std::vector<Triangle>& details) const {
    TileData tile;
    auto next = details.begin();
    for (Triangle corners : polygons) {
      for (Vec3& corner : corners) corner = {std::round(corner.x), corner.y, std::round(corner.z)};
      if (doubled_area(corners) <= 0) continue;
      const TriangleIndices at = tile.add(corners, cell_);
      NavPolygon& polygon = tile.polygons.emplace_back(NavPolygon{{at[0], at[1], at[2]}, 3});
      const auto is_within = [&](const Triangle& detail) {
        return has_center_within(detail, corners);
      };
      if (const auto first = std::find_if(next, details.end(), is_within); first - next < 8)
        next = first;
      for (double left = doubled_area(corners);
           left > 0.01 && next != details.end() && is_within(*next); ++next) {
        left -= doubled_area(*next);
        tile.triangles.push_back(tile.add(*next, cell_));
        ++polygon.triangle_count;
      }
    }
    return tile;
  }

  const Space<3>& space_;
  NavSettings settings_;
  double cell_;
  std::deque<TileData> data_;
  std::vector<NavTile> tiles_;
};

}  // namespace

Result<NavMesh> bake_nav_mesh(const Space<3>& space, const NavSettings& settings) {
  if (const Error error = settings.error()) return error;
  return Baker(space, settings).bake();
}

}  // namespace surefoot::godot
