#include "explore/window/nav_geometry.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::explore {
namespace {

// As 0xRRGGBBAA.
constexpr std::uint32_t nav_floor_color = 0x18a8e860, nav_portal_color = 0x0860a860,
                        nav_border_color = 0x083878ff, drop_color = 0xf0d020ff,
                        jump_color = 0xff6018ff;
// In radii from the crosshair or the camera. Further links would be too small to make out.
constexpr double nav_floor_range = 500, nav_link_range = 100;

// `origin` is subtracted from every point.
void add_nav_floor(DebugGeometry& debug, const NavTile& tile, double cell, Vec3 origin) {
  const Vec3 corner = {tile.x * cell * nav_tile_cells, tile.base, tile.z * cell * nav_tile_cells};
  const auto add = [&](const TriangleIndices& triangle) {
    for (const std::uint32_t i : triangle) {
      const NavVertex& at = tile.vertices[i];
      const Vec3 point = corner + Vec3{at.x * cell, at.y, at.z * cell};
      debug.triangles.push_back(debug_vertex(point - origin, nav_floor_color));
    }
  };
  for (const TriangleIndices& triangle : tile.triangles) add(triangle);
  for (const NavPolygon& polygon : tile.polygons) {
    for (std::uint32_t i = 2; polygon.triangle_count == 0 && i < polygon.corner_count; ++i) {
      add({polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]});
    }
  }
}

void add_nav_edges(DebugGeometry& debug, const NavFace& face, Vec3 origin) {
  for (std::size_t i = 0; i < face.corners.size(); ++i) {
    const std::uint32_t color = face.walls[i] != 0 ? nav_border_color : nav_portal_color;
    for (const Vec3 end : {face.corners[i], face.corners[(i + 1) % face.corners.size()]}) {
      debug.lines.push_back(debug_vertex(end - origin, color));
    }
  }
}

// A link fades toward its start, which shows its direction.
void add_nav_link(DebugGeometry& debug, const NavSettings& settings, const NavLink& link,
                  Vec3 origin) {
  const auto curve = link_curve(settings, link);
  const std::uint32_t color = link.jumps() ? jump_color : drop_color;
  for (std::uint32_t i = 1; i < curve.size(); ++i) {
    const auto fade = static_cast<std::uint32_t>(20 * (curve.size() - 1 - i));
    for (const Vec3 end : {curve[i - 1], curve[i]}) {
      debug.lines.push_back(debug_vertex(end - origin, color - fade));
    }
  }
}

}  // namespace

std::array<Vec3, 9> link_curve(const NavSettings& settings, const NavLink& link) {
  const Vec3 way = link.to - link.from;
  const double top = std::max({link.jumps() ? settings.jump : 0, way.y, 0.0});
  // The parabola through both ends whose vertex is `top` above the start.
  const double up = std::sqrt(top), down = std::sqrt(top - way.y);
  std::array<Vec3, 9> curve;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const double part = static_cast<double>(i) / (curve.size() - 1);
    curve[i] = link.from + way * part;
    curve[i].y = link.from.y + top - std::pow(part * (up + down) - up, 2);
  }
  return curve;
}

void add_nav_mesh(DebugGeometry& debug, const Explorer& explorer, const View& view) {
  const NavMesh& mesh = explorer.nav_mesh();
  const NavSettings settings = mesh.settings();
  const double radius = settings.character.radius, cell = radius / nav_cells_per_radius;
  // The mesh's heights are good to about a cell, so it is drawn that much higher.
  const Vec3 origin = view.eye - Vec3{0, cell, 0};
  const Vec3 middle = explorer.aim() ? explorer.aim()->hit.point : view.eye;
  const double range = nav_floor_range * radius, side = cell * nav_tile_cells;
  for (const NavTile& tile : mesh.tiles()) {
    const Vec3 center = Vec3{tile.x + 0.5, 0, tile.z + 0.5} * side;
    if (std::min(ground_distance(center, middle), ground_distance(center, view.eye)) < range) {
      add_nav_floor(debug, tile, cell, origin);
    }
  }
  mesh.visit_polygons(Box3::from_center(middle, {range, range, range}),
                      [&](const NavFace& face) { add_nav_edges(debug, face, origin); });
  for (const NavLink& link : mesh.links()) {
    const double away = std::min(distance(link.from, middle), distance(link.from, view.eye));
    if (away < nav_link_range * radius) add_nav_link(debug, settings, link, origin);
  }
}

}  // namespace surefoot::app::explore
