#include "faces.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::nav_builder {
namespace {

std::size_t island_of(std::vector<Face>& faces, std::size_t i) {
  while (faces[i].island != i) i = faces[i].island = faces[faces[i].island].island;
  return i;
}

// Neighbours have an edge with the same middle, seen from above.
void find_islands(std::vector<Face>& faces, double height) {
  std::vector<std::tuple<double, double, double, std::size_t>> portals;
  for (std::size_t f = 0; f < faces.size(); ++f) {
    const std::vector<Vec3>& corners = faces[f].corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 middle = (corners[i] + corners[(i + 1) % corners.size()]) / 2;
      if (faces[f].walls[i] == 0) portals.emplace_back(middle.x, middle.z, middle.y, f);
    }
  }
  std::sort(portals.begin(), portals.end());
  for (std::size_t i = 1; i < portals.size(); ++i) {
    const auto [x, z, y, face] = portals[i];
    const auto [last_x, last_z, last_y, last_face] = portals[i - 1];
    if (x != last_x || z != last_z || y - last_y > height / 2) continue;
    const std::size_t island = island_of(faces, last_face);
    faces[island_of(faces, face)].island = island;
  }
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i].island = island_of(faces, i);
}

}  // namespace

Vec3 nearest_between(Vec3 a, Vec3 b, Vec2 point) {
  const Vec2 along = flat(b - a);
  return a + (b - a) * std::clamp(dot(point - flat(a), along) / dot(along, along), 0.0, 1.0);
}

Vec3 Face::nearest(Vec2 point) const {
  Vec3 best;
  double least = unlimited, heights = 0, weights = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 a = corners[i], b = corners[(i + 1) % corners.size()];
    const Vec3 on_edge = nearest_between(a, b, point);
    const double gap = dot(flat(on_edge) - point, flat(on_edge) - point);
    heights += on_edge.y / (gap + 1e-30);
    weights += 1 / (gap + 1e-30);
    if (cross(flat(b - a), point - flat(a)) >= 0 || gap >= least) continue;
    least = gap;
    best = on_edge;
  }
  return least == unlimited ? at_height(point, heights / weights) : best;
}

Vec3 Face::inset(Vec3 point, double depth) const {
  const double room = ground_distance(point, middle);
  return room <= depth ? middle : point + (middle - point) * (depth / room);
}

Vec2 Face::outward(std::size_t edge) const {
  const Vec3 a = corners[edge], b = corners[(edge + 1) % corners.size()];
  return Vec2{b.z - a.z, a.x - b.x} / ground_distance(a, b);
}

const Face* face_at(std::span<const Face> faces, Vec3 point, double slack) {
  const Face* best = nullptr;
  double least = unlimited;
  for (const Face& face : faces) {
    if (ground_distance(face.middle, point) > face.reach + slack) continue;
    const Vec3 nearest = face.nearest(flat(point));
    if (ground_distance(nearest, point) > slack || distance(nearest, point) >= least) continue;
    least = distance(nearest, point);
    best = &face;
  }
  return best;
}

std::vector<Face> faces_in(const NavMesh& mesh, const Box3& region) {
  std::vector<Face> faces;
  mesh.visit_polygons(region, [&](const NavFace& seen) {
    Face face = {{seen.corners.begin(), seen.corners.end()},
                 {seen.walls.begin(), seen.walls.end()}};
    for (const Vec3 corner : face.corners) face.middle += corner;
    face.middle = face.middle / static_cast<double>(face.corners.size());
    for (const Vec3 corner : face.corners) {
      face.reach = std::max(face.reach, ground_distance(corner, face.middle));
    }
    face.island = faces.size();
    faces.push_back(std::move(face));
  });
  find_islands(faces, mesh.settings().character.height);
  return faces;
}

}  // namespace surefoot::nav_builder
