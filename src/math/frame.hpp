// Poses, and `Frame`: a pose as a matrix, which is quicker to apply.
#pragma once

#include <array>

#include <surefoot/result.hpp>

#include "math/box.hpp"

namespace surefoot::detail {

constexpr bool is_identity(const Rotation2& r) { return r.sin == 0 && r.cos > 0; }
constexpr bool is_identity(const Rotation3& r) { return r.x == 0 && r.y == 0 && r.z == 0; }
constexpr Rotation2 inverse(const Rotation2& r) { return {r.cos, -r.sin}; }
constexpr Rotation3 inverse(const Rotation3& r) { return {-r.x, -r.y, -r.z, r.w}; }

// The public `operator*`, inlined.
inline Vec2 turned(const Rotation2& turn, Vec2 v) {
  return {turn.cos * v.x - turn.sin * v.y, turn.sin * v.x + turn.cos * v.y};
}
inline Vec3 turned(const Rotation3& turn, Vec3 v) {
  const Vec3 axis = {turn.x, turn.y, turn.z};
  const Vec3 twice = cross(axis, v) * 2;
  return v + twice * turn.w + cross(axis, twice);
}
inline Rotation2 turned(const Rotation2& outer, const Rotation2& inner) {
  const Vec2 v = turned(outer, Vec2{inner.cos, inner.sin});
  return {v.x, v.y};
}
inline Rotation3 turned(const Rotation3& outer, const Rotation3& inner) {
  const Vec3 a = {outer.x, outer.y, outer.z};
  const Vec3 b = {inner.x, inner.y, inner.z};
  const Vec3 v = b * outer.w + a * inner.w + cross(a, b);
  return {v.x, v.y, v.z, outer.w * inner.w - dot(a, b)};
}

constexpr bool is_same_pose(const Pose2& a, const Pose2& b) {
  return a.position == b.position && a.rotation.cos == b.rotation.cos &&
         a.rotation.sin == b.rotation.sin;
}
constexpr bool is_same_pose(const Pose3& a, const Pose3& b) {
  return a.position == b.position && a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y &&
         a.rotation.z == b.rotation.z && a.rotation.w == b.rotation.w;
}

// The pose with its rotation normalized, or an error. The functions below need normalized poses.
template <int D>
Result<Pose<D>> checked(const Pose<D>& pose);

constexpr double inner_product(const Rotation2& a, const Rotation2& b) {
  return a.cos * b.cos + a.sin * b.sin;
}
constexpr double inner_product(const Rotation3& a, const Rotation3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

template <int D>
inline bool is_unit(const Rotation<D>& r) {
  return abs(inner_product(r, r) - 1) < 1e-15;
}

// Whether `checked` would leave the pose as it is.
template <int D>
inline bool is_normalized(const Pose<D>& pose) {
  return in_range(pose.position) && is_unit(pose.rotation);
}

// First `inner`, then `outer`.
template <int D>
Pose<D> compose(const Pose<D>& outer, const Pose<D>& inner) {
  return {outer.position + turned(outer.rotation, inner.position),
          turned(outer.rotation, inner.rotation)};
}

// From `a` at 0 to `b` at 1, turning the shorter way round.
template <int D>
Pose<D> interpolate(const Pose<D>& a, const Pose<D>& b, double fraction);

// How far the turn from `a` to `b` moves a point at unit distance from the axis: from 0 to 2.
double rotation_chord(const Rotation2& a, const Rotation2& b);
double rotation_chord(const Rotation3& a, const Rotation3& b);

template <int D>
constexpr std::array<Vec<D>, D> unit_axes() {
  std::array<Vec<D>, D> axes = {};
  for (int i = 0; i < D; ++i) axes[i][i] = 1;
  return axes;
}

// Without a rotation, it leaves directions exactly as they are.
template <int D>
struct Frame {
  Vec<D> origin = {};
  std::array<Vec<D>, D> axes = unit_axes<D>();  // The local axes, in the world.
  bool rotated = false;

  Frame() = default;
  explicit Frame(const Pose<D>& pose)
      : origin(pose.position), rotated(!is_identity(pose.rotation)) {
    if (!rotated) return;
    for (Vec<D>& axis : axes) axis = turned(pose.rotation, axis);
  }

  Vec<D> direction_to_world(Vec<D> v) const {
    if (!rotated) return v;
    Vec<D> sum = axes[0] * v[0];
    for (int i = 1; i < D; ++i) sum += axes[i] * v[i];
    return sum;
  }

  Vec<D> direction_to_local(Vec<D> v) const {
    if (!rotated) return v;
    Vec<D> local;
    for (int i = 0; i < D; ++i) local[i] = dot(axes[i], v);
    return local;
  }

  Vec<D> to_world(Vec<D> point) const { return direction_to_world(point) + origin; }
  Vec<D> to_local(Vec<D> point) const { return direction_to_local(point - origin); }

  // The bounds of a box, in the other space.
  Box<D> to_world(const Box<D>& box) const {
    if (!rotated) return translated(box, origin);
    const Vec<D> middle = to_world(center(box));
    const Vec<D> half = half_size(box);
    Vec<D> reach;
    for (int i = 0; i < D; ++i) reach += abs(axes[i]) * half[i];
    return {middle - reach, middle + reach};
  }

  Box<D> to_local(const Box<D>& box) const {
    if (!rotated) return translated(box, -origin);
    const Vec<D> middle = to_local(center(box));
    Vec<D> reach;
    for (int i = 0; i < D; ++i) reach[i] = dot(abs(axes[i]), half_size(box));
    return {middle - reach, middle + reach};
  }
};

}  // namespace surefoot::detail
