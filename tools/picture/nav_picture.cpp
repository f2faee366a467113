#include "picture/nav_picture.hpp"

#include <algorithm>
#include <cmath>

#include "picture/sheet.hpp"

namespace surefoot::app {
namespace {

constexpr Color mesh_color = Color::hex(0xbfe3ff), way_color = Color::hex(0xffc857),
                link_color = Color::hex(0xff6b9a), goal_color = Color::hex(0x3ddc84);

// Points along a line, about `spacing` apart, with both ends.
std::vector<Vec3> points_along(Vec3 from, Vec3 to, double spacing) {
  const int pieces =
      static_cast<int>(std::clamp(std::ceil(distance(from, to) / spacing), 1.0, 1e3));
  std::vector<Vec3> points;
  for (int i = 0; i <= pieces; ++i) points.push_back(from + (to - from) * (1.0 * i / pieces));
  return points;
}

// A walk follows the floor between its corners.
std::vector<Vec3> points_of_leg(const NavMesh& mesh, const NavWaypoint& from, Vec3 to) {
  std::vector<Vec3> points = points_along(from.position, to, mesh.settings().character.radius);
  for (std::size_t i = 1; from.link == nullptr && i + 1 < points.size(); ++i) {
    points[i] = mesh.walk(points[i - 1], points[i])->position;
  }
  return points;
}

// Draws on every plan that shows the place.
void draw_line(PlanSheet& sheet, Vec3 from, Vec3 to, double thickness, Color color,
               double opacity = 1) {
  const Headroom room = sheet.headroom((from + to) / 2);
  for (std::size_t i = 0; i < sheet.cuts().size(); ++i) {
    if (!room.shows(sheet.cuts()[i])) continue;
    sheet.plans()[i].line(sheet.view().project(from), sheet.view().project(to), thickness, color,
                          opacity);
  }
}

void draw_mesh(PlanSheet& sheet, const Level& level, const NavMesh& mesh) {
  const Vec3 margin = Vec3{1, 1, 1} * mesh.settings().character.height;
  mesh.visit_polygons(
      {level.bounds.min - margin, level.bounds.max + margin}, [&](const NavFace& face) {
        for (std::size_t i = 0; i < face.corners.size(); ++i) {
          draw_line(sheet, face.corners[i], face.corners[(i + 1) % face.corners.size()], 1,
                    mesh_color, face.walls[i] != 0 ? 0.55 : 0.08);
        }
      });
}

void draw_disc(PlanSheet& sheet, Vec3 at, double width, Color color) {
  draw_line(sheet, at, at, width + 2, picture_background, 0.8);
  draw_line(sheet, at, at, width, color);
}

}  // namespace

Image draw_path(const Level& level, const NavMesh& mesh, const NavPath& path, Vec3 goal) {
  const std::span<const NavWaypoint> corners = path.points();
  std::vector<std::vector<Vec3>> legs;
  std::vector<Vec3> places = {corners[0].position};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    legs.push_back(points_of_leg(mesh, corners[i - 1], corners[i].position));
    places.insert(places.end(), legs.back().begin(), legs.back().end());
  }
  PlanSheet sheet(level, places, level.bounds, {.min_fraction = 0.02});
  draw_mesh(sheet, level, mesh);
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    for (std::size_t i = 1; i < legs[leg].size(); ++i) {
      draw_line(sheet, legs[leg][i - 1], legs[leg][i], 3,
                corners[leg].link != nullptr ? link_color : way_color);
    }
  }
  draw_disc(sheet, corners[0].position, 10, way_color);
  draw_disc(sheet, goal, 10, goal_color);
  return sheet.compose();
}

Image draw_agents(const Level& level, const NavMesh& mesh, std::span<const Vec3> agents,
                  Vec3 goal) {
  constexpr std::size_t max_places = 4000;
  std::vector<Vec3> places = {goal};
  for (std::size_t i = 0; i < agents.size(); i += agents.size() / max_places + 1) {
    if (agents[i].y >= level.bounds.min.y) places.push_back(agents[i]);
  }
  PlanSheet sheet(level, places, level.bounds);
  draw_mesh(sheet, level, mesh);
  const double width = 2 * mesh.settings().character.radius * sheet.view().pixels_per_unit;
  for (const Vec3 agent : agents) draw_line(sheet, agent, agent, std::max(width, 2.0), way_color);
  draw_disc(sheet, goal, 10, goal_color);
  return sheet.compose();
}

}  // namespace surefoot::app
