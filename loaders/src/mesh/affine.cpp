#include "mesh/affine.hpp"

#include <cmath>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

Rotation3 normalized_rotation(const Rotation3& r) {
  const double size = std::sqrt(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w);
  if (!(size > 0 && std::isfinite(size))) fail("a rotation must be finite and not zero");
  return {r.x / size, r.y / size, r.z / size, r.w / size};
}

// Converts a rotation matrix to an unnormalised quaternion. Each branch scales the quaternion by a
// component that is far from zero in that case, to keep precision.
Rotation3 rotation_to_axes(Vec3 x, Vec3 y, Vec3 z) {
  if (x.x + y.y + z.z > 0) return {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  if (x.x >= y.y && x.x >= z.z) return {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
  if (y.y >= z.z) return {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  return {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
}

}  // namespace

Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z),
          outer.point(inner.origin)};
}

Affine make_affine(Vec3 translation, const Rotation3& turn, Vec3 scale) {
  const Rotation3 unit = normalized_rotation(turn);
  return {unit * Vec3{scale.x, 0, 0}, unit * Vec3{0, scale.y, 0}, unit * Vec3{0, 0, scale.z},
          translation};
}

Pose3 rigid_part(const Affine& transform) {
  // If one axis is scaled to zero, the other two still define the rotation.
  const Vec3 up = transform.y == Vec3{} ? cross(transform.z, transform.x) : transform.y;
  const Vec3 ahead = transform.z == Vec3{} ? cross(transform.x, transform.y) : transform.z;
  const Vec3 y = normalized(up);
  const Vec3 x = normalized(cross(y, ahead));
  if (!(dot(x, x) > 0)) return {transform.origin};
  return {transform.origin, normalized_rotation(rotation_to_axes(x, y, cross(x, y)))};
}

Affine relative_to(const Pose3& pose, const Affine& transform) {
  const Rotation3 back = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
  return {back * transform.x, back * transform.y, back * transform.z,
          back * (transform.origin - pose.position)};
}

}  // namespace surefoot::loaders
