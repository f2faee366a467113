// The polygons around a tile, as the search for links sees them.
#pragma once

#include "site.hpp"

namespace surefoot::nav_builder {

// The point between `a` and `b` that is nearest to `point`, seen from above.
Vec3 nearest_between(Vec3 a, Vec3 b, Vec2 point);

struct Face {
  // Seen from above. Inside the face, the height is a guess from its corners.
  [[nodiscard]] Vec3 nearest(Vec2 point) const;
  // Moves a point toward the middle.
  [[nodiscard]] Vec3 inset(Vec3 point, double depth) const;
  // The unit normal of the edge that starts at a corner.
  [[nodiscard]] Vec2 outward(std::size_t edge) const;

  std::vector<Vec3> corners;
  std::vector<std::uint8_t> walls;
  Vec3 middle = {};
  double reach = 0;  // From the middle to the furthest corner, seen from above.
  // Faces share this if a walk within the region joins them.
  std::size_t island = 0;
};

std::vector<Face> faces_in(const NavMesh& mesh, const Box3& region);

// The face that a point of the mesh lies on, or null. `slack` allows for rounding.
const Face* face_at(std::span<const Face> faces, Vec3 point, double slack);

}  // namespace surefoot::nav_builder
