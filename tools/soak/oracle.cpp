#include "soak/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "soak/vector_math.hpp"

namespace surefoot::app::soak {
namespace {

constexpr double cells_per_triangle = 8;
constexpr double max_cells = 4e6;

Box3 grown_to(const Box3& box, Vec3 point) { return united(box, {point, point}); }

// For each triangle, whether its edge-connected surface is closed (has no boundary edge).
std::vector<bool> find_closed(const MeshSolid& mesh) {
  using Point = std::array<double, 3>;
  std::vector<std::pair<std::pair<Point, Point>, std::size_t>> edges;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (int k = 0; k < 3; ++k) {
      const Vec3 a = mesh.vertices[mesh.triangles[i][k]];
      const Vec3 b = mesh.vertices[mesh.triangles[i][(k + 1) % 3]];
      if (a != b) edges.emplace_back(std::minmax(Point{a.x, a.y, a.z}, Point{b.x, b.y, b.z}), i);
    }
  }
  std::sort(edges.begin(), edges.end());

  // Union-find over the triangles. An extra set, `open`, collects those with a boundary edge.
  const std::size_t open = mesh.triangles.size();
  std::vector<std::size_t> parent(open + 1);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  for (std::size_t first = 0, next = 0; first < edges.size(); first = next) {
    const std::size_t set = root(edges[first].second);
    for (; next < edges.size() && edges[next].first == edges[first].first; ++next) {
      parent[root(edges[next].second)] = set;
    }
    if ((next - first) % 2 != 0) parent[root(open)] = set;
  }
  std::vector<bool> closed(open);
  for (std::size_t i = 0; i < open; ++i) closed[i] = root(i) != root(open);
  return closed;
}

}  // namespace

std::array<int, 6> Oracle::cells_of(const Box3& box) const {
  std::array<int, 6> cells = {};
  for (int i = 0; i < 6; ++i) {
    const double offset = (i < 3 ? box.min : box.max)[i % 3] - bounds_.min[i % 3];
    cells[i] = static_cast<int>(std::clamp(offset / cell_size_, 0.0, sides_[i % 3] - 1.0));
  }
  return cells;
}

template <class Visit>
void Oracle::visit_cells(const std::array<int, 6>& cells, const Visit& visit) const {
  for (int x = cells[0]; x <= cells[3]; ++x) {
    for (int y = cells[1]; y <= cells[4]; ++y) {
      for (int z = cells[2]; z <= cells[5]; ++z) {
        visit((x * sides_[1] + y) * sides_[2] + z, Vec3{x + 0.5, y + 0.5, z + 0.5});
      }
    }
  }
}

// Calls `visit` with each face that may overlap the box, and its corners relative to `origin`.
template <class Visit>
void Oracle::visit_faces(const Box3& box, Vec3 origin, Nearby& nearby, const Visit& visit) const {
  std::vector<std::uint32_t>& list = nearby.triangles;
  if (const auto cells = cells_of(box); std::exchange(nearby.cells, cells) != cells) {
    list.clear();
    visit_cells(cells, [&](int cell, Vec3 /*middle*/) {
      list.insert(list.end(), cells_[cell].begin(), cells_[cell].end());
    });
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  for (const std::uint32_t i : list) {
    const Face& face = faces_[i];
    const auto& [a, b, c] = face.corners;
    if (intersect(face.bounds, box)) visit(face, Triangle{a - origin, b - origin, c - origin});
  }
}

Oracle::Oracle(const MeshSolid& mesh) {
  const std::vector<bool> closed = find_closed(mesh);
  for (const auto& [a, b, c] : mesh.triangles) {
    const Triangle t = {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
    const Box3 box = grown_to(grown_to({t[0], t[0]}, t[1]), t[2]);
    bounds_ = faces_.empty() ? box : united(bounds_, box);
    faces_.push_back({box, t, closed[faces_.size()]});
  }
  const double most =
      std::min(cells_per_triangle * static_cast<double>(faces_.size() + 1), max_cells);
  const auto side = [&](int axis) {
    return std::floor((bounds_.max[axis] - bounds_.min[axis]) / cell_size_) + 1;
  };
  while (side(0) * side(1) * side(2) > most) cell_size_ *= 1.1;
  for (int axis = 0; axis < 3; ++axis) sides_[axis] = static_cast<int>(side(axis));
  cells_.resize(static_cast<std::size_t>(side(0) * side(1) * side(2)));

  // A little larger than a cell, for rounding.
  const UprightShape cube = {CharacterShape3::box, Vec3{0.501, 0.501, 0.501} * cell_size_};
  for (std::uint32_t i = 0; i < faces_.size(); ++i) {
    const Triangle& t = faces_[i].corners;
    const Vec3 normal = cross(t[1] - t[0], t[2] - t[0]);
    const double reach =
        dot(cube.half, {std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
    const bool has_plane = reach > 1e-9 * dot(t[1] - t[0], t[1] - t[0]);
    visit_cells(cells_of(faces_[i].bounds), [&](int cell, Vec3 middle) {
      const double height = dot(bounds_.min + middle * cell_size_ - t[0], normal);
      if (!has_plane || std::abs(height) <= reach) cells_[cell].push_back(i);
    });
  }
}

double Oracle::depth(const UprightShape& character, Vec3 middle, Nearby& nearby) const {
  double deepest = 0;
  visit_faces({middle - character.half, middle + character.half}, middle, nearby,
              [&](const Face& /*face*/, const Triangle& seen) {
                deepest = std::max(deepest, depth_in(character, seen));
              });
  return deepest;
}

bool Oracle::separates(Vec3 from, Vec3 to, Nearby& nearby) const {
  bool odd = false;
  visit_faces(grown_to({from, from}, to), from, nearby,
              [&](const Face& face, const Triangle& seen) {
                if (face.closed && segment_crosses(to - from, seen)) odd = !odd;
              });
  return odd;
}

}  // namespace surefoot::app::soak
