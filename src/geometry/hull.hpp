// Convex polygons and polyhedra.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "math/box.hpp"

namespace surefoot::detail {

template <int D>
struct HullFace {
  Vec<D> normal;      // Unit, outward.
  double offset = 0;  // The inside is where `dot(normal, point) <= offset`.
  // What hits report. Faces that are coplanar but for noise in the points share one.
  Vec<D> surface_normal;
  // In 3D, the vertices of a triangle in the face. In a flat hull, they are all the first vertex.
  std::array<std::uint32_t, 3> corners = {};
};

template <int D>
struct Hull {
  Array<Vec<D>> vertices;
  // Empty if the vertices are just the two ends of a segment, or equal. A flat polyhedron has its
  // two sides and a rim of no width.
  Array<HullFace<D>> faces;
  Box<D> bounds;
  Vec<D> middle;         // The mean of the vertices.
  double thickness = 0;  // Twice the distance from `middle` to the nearest face.
};

// The first of the points that are furthest along `direction`. There is at least one.
template <int D>
Vec<D> furthest_point(std::span<const Vec<D>> points, Vec<D> direction) {
  const Vec<D>* best = points.data();
  double best_reach = -infinity;
  for (const Vec<D>& point : points) {
    const double reach = dot(point, direction);
    best = reach > best_reach ? &point : best;
    best_reach = max(best_reach, reach);
  }
  return *best;
}

// There is at least one point, and all are finite.
Hull<2> build_hull(std::span<const Vec2> given);
Hull<3> build_hull(std::span<const Vec3> given);

}  // namespace surefoot::detail
