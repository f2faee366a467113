#include "mesh/solids.hpp"

#include <algorithm>
#include <tuple>

namespace surefoot::loaders {
namespace {

bool comes_before(Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

// Three for each triangle. A point or a segment gets one triangle with no area.
std::vector<Vec3> surface_corners(const Shape3& shape) {
  std::vector<Vec3> corners;
  Scene<3> scene;
  io::value_or_fail(scene.add(shape));
  bool out_of_memory = false;  // An exception must not pass through the core.
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle& /*style*/) {
    try {
      if (a != b && b != c && c != a) corners.insert(corners.end(), {a, b, c});
    } catch (const std::bad_alloc&) {
      out_of_memory = true;
    }
  };
  scene.draw({.triangle = add});
  if (out_of_memory) throw std::bad_alloc();
  if (corners.empty()) corners.assign(3, (shape.bounds().min + shape.bounds().max) / 2);
  return corners;
}

}  // namespace

void append_solid(LevelMesh& mesh, const NamedSolid& solid, io::Budget& triangles) {
  const std::vector<Vec3> corners = surface_corners(solid.shape);
  triangles.spend(corners.size() / 3);
  std::vector<Vec3> vertices = corners;
  remove_repeats(vertices);

  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.solids.push_back({solid.shape, first, static_cast<std::uint32_t>(mesh.triangles.size())});
  mesh.vertices.insert(mesh.vertices.end(), vertices.begin(), vertices.end());
  const auto index_of = [&](std::size_t corner) {
    const auto found = std::ranges::lower_bound(vertices, corners[corner], comes_before);
    return first + static_cast<std::uint32_t>(found - vertices.begin());
  };
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    mesh.triangles.push_back({index_of(i), index_of(i + 1), index_of(i + 2)});
  }
  mesh.objects.resize(mesh.triangles.size(), solid.object);
  mesh.materials.resize(mesh.triangles.size(), solid.material);
}

void remove_repeats(std::vector<Vec3>& points) {
  std::ranges::sort(points, comes_before);
  points.erase(std::unique(points.begin(), points.end()), points.end());
}

// The directions lead to a grid of points on a cube's surface.
std::vector<Vec3> outermost(std::span<const Vec3> points) {
  constexpr int reach = 6;
  std::vector<Vec3> kept;
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      for (int z = -reach; z <= reach; ++z) {
        if (std::max({std::abs(x), std::abs(y), std::abs(z)}) < reach) continue;
        const auto along = [&](Vec3 point) { return point.x * x + point.y * y + point.z * z; };
        kept.push_back(std::ranges::max(points, {}, along));
      }
    }
  }
  remove_repeats(kept);
  return kept;
}

}  // namespace surefoot::loaders
