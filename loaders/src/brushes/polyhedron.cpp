// Each face starts as a square in its plane that is larger than any brush. Every other plane then
// cuts away what lies outside it, by Sutherland-Hodgman clipping.
#include "brushes/polyhedron.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::loaders::brushes {
namespace {

// In the file's units. Half the side of the starting square.
constexpr double square_reach = 8 * max_brush_coordinate;
// A corner this near to a plane lies in it. Clipping the square leaves errors of about 1e-8.
constexpr double plane_epsilon = 1e-6;
// Corners are rounded to this many steps per unit. That removes those errors from corners on the
// editor's grid, so that brushes which abut in the editor abut exactly.
constexpr double steps_per_unit = 0x1p20;
// Unit normals that differ by less than this are taken as equal.
constexpr double normal_epsilon = 1e-7;

struct Plane {
  Vec3 point, normal;
  std::size_t face;

  double height_of(Vec3 other) const { return dot(other - point, normal); }
};

// Without repeated planes, and without faces whose points lie in a line.
std::vector<Plane> planes_of(const Brush& brush) {
  std::vector<Plane> planes;
  for (std::size_t i = 0; i < brush.faces.size(); ++i) {
    const auto& [a, b, c] = brush.faces[i].points;
    const Vec3 normal = cross(c - a, b - a);
    if (!(length(normal) > normal_epsilon * distance(c, a) * distance(b, a))) continue;
    const Plane plane = {a, normal / length(normal), i};
    const auto repeats = [&](const Plane& other) {
      return distance(other.normal, plane.normal) < normal_epsilon &&
             std::abs(other.height_of(plane.point)) < 100 * plane_epsilon;
    };
    if (std::none_of(planes.begin(), planes.end(), repeats)) planes.push_back(plane);
  }
  return planes;
}

std::vector<Vec3> square_in(const Plane& plane) {
  const Vec3 other = std::abs(plane.normal.z) < 0.7 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
  const Vec3 u = normalized(cross(other, plane.normal)) * square_reach, v = cross(plane.normal, u);
  return {plane.point - u - v, plane.point + u - v, plane.point + u + v, plane.point - u + v};
}

// `kept` is scratch space.
void clip(std::vector<Vec3>& corners, const Plane& plane, std::vector<Vec3>& kept) {
  kept.clear();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 from = corners[i], to = corners[i + 1 < corners.size() ? i + 1 : 0];
    const double start = plane.height_of(from), end = plane.height_of(to);
    if (start <= plane_epsilon) kept.push_back(from);
    if (std::min(start, end) < -plane_epsilon && std::max(start, end) > plane_epsilon) {
      kept.push_back(from + (to - from) * (start / (start - end)));
    }
  }
  corners.swap(kept);
}

void round_corners(std::vector<Vec3>& corners) {
  for (Vec3& corner : corners) {
    for (int axis = 0; axis < 3; ++axis) {
      corner[axis] = std::round(corner[axis] * steps_per_unit) / steps_per_unit;
    }
  }
  corners.erase(std::unique(corners.begin(), corners.end(), [](Vec3 a, Vec3 b) { return a == b; }),
                corners.end());
  if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
}

bool is_within_limit(Vec3 point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <=
         max_brush_coordinate;
}

}  // namespace

Polyhedron polyhedron_of(const Brush& brush, Budget& steps) {
  steps.spend(brush.faces.size() * brush.faces.size());
  const std::vector<Plane> planes = planes_of(brush);
  Polyhedron solid;
  std::vector<Vec3> scratch;
  for (const Plane& plane : planes) {
    std::vector<Vec3> corners = square_in(plane);
    for (const Plane& other : planes) {
      steps.spend(corners.size());
      if (&other != &plane) clip(corners, other, scratch);
    }
    round_corners(corners);
    if (corners.size() < 3) continue;
    if (!std::all_of(corners.begin(), corners.end(), is_within_limit)) {
      return {{}, 0, "its planes leave a side open"};
    }
    solid.polygons.push_back({plane.face, std::move(corners)});
  }

  double area = 0;
  for (const auto& [face, corners] : solid.polygons) {
    const Vec3 apex = solid.polygons[0].corners[0];
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Vec3 normal = cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
      solid.volume += dot(corners[0] - apex, normal);
      area += length(normal) / 2;
    }
  }
  solid.volume /= 6;
  if (solid.volume <= area * plane_epsilon) return {{}, 0, "its planes enclose nothing"};
  return solid;
}

}  // namespace surefoot::loaders::brushes
