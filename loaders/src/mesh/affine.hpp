// Transforms that may scale, shear and mirror, which a pose cannot.
#pragma once

#include <surefoot/math.hpp>

namespace surefoot::loaders {

struct Affine {
  // The transformed axes and origin.
  Vec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1}, origin = {};

  Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 point(Vec3 v) const { return direction(v) + origin; }
  bool mirrors() const { return dot(cross(x, y), z) < 0; }
};

// First `inner`, then `outer`.
Affine operator*(const Affine& outer, const Affine& inner);

// Scales, then rotates, then translates. The rotation may have any length but zero.
Affine make_affine(Vec3 translation, const Rotation3& turn, Vec3 scale);

// The pose that is left when scale and shear are taken out. Any mirroring is treated as along X.
Pose3 rigid_part(const Affine& transform);

// The same transform as seen from a body at `pose`.
Affine relative_to(const Pose3& pose, const Affine& transform);

}  // namespace surefoot::loaders
