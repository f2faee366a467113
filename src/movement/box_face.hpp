// The quick test of a capsule that stands on a face of a box, as triangle_face.hpp has for a
// triangle.
#pragma once

#include <optional>

#include "movement/obstacles.hpp"

namespace surefoot::detail::movement {

// The gap between a collider at `at` and a solid. Empty unless they are a capsule and a box, and
// the capsule's foot is nearest, over one of the faces.
inline std::optional<Gap<3>> gap_over_box_face(const Convex<3>& solid, const Collider<3>& collider,
                                               Vec3 at) {
  if (solid.core != Core::box || collider.solid != nullptr) return std::nullopt;
  const Frame<3>& frame = solid.frame;
  const Capsule3& capsule = collider.capsule;
  const Box3 box = solid.local_box();
  const Vec3 middle = frame.rotated ? frame.origin : Vec3{};
  const Vec3 foot = frame.direction_to_local(capsule.a + at - middle);
  const Vec3 nearest = min(max(foot, box.min), box.max);
  const Vec3 apart = foot - nearest;
  const double height = largest(abs(apart));
  if (height <= 0 || abs(apart.x) + abs(apart.y) + abs(apart.z) > height) return std::nullopt;
  const Vec3 normal = frame.direction_to_world(apart / height);
  if (dot(capsule.b - capsule.a, normal) < 0) return std::nullopt;
  return Gap<3>{height - capsule.radius, normal, frame.direction_to_world(nearest) + middle};
}

}  // namespace surefoot::detail::movement
