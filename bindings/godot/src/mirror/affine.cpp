#include "mirror/affine.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::godot {
namespace {

// Right-handed unit axes, of which the first is along the transform's first.
std::array<Vec2, 2> upright_axes(const Affine<2>& transform) {
  const Vec2 x = normalized(transform.axes[0]);
  return {x, {-x.y, x.x}};
}

std::array<Vec3, 3> upright_axes(const Affine<3>& transform) {
  const Vec3 x = normalized(transform.axes[0]);
  const Vec3 y = normalized(transform.axes[1] - x * dot(x, transform.axes[1]));
  return {x, y, cross(x, y)};
}

Rotation2 rotation_of(const std::array<Vec2, 2>& axes) { return {axes[0].x, axes[0].y}; }

// Each candidate is the quaternion times one of its members. The largest is the most precise, and
// the core normalises it.
Rotation3 rotation_of(const std::array<Vec3, 3>& axes) {
  const auto& [x, y, z] = axes;
  const Rotation3 by_w = {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  const Rotation3 by_x = {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, by_w.x};
  const Rotation3 by_y = {by_x.y, 1 - x.x + y.y - z.z, y.z + z.y, by_w.y};
  const Rotation3 by_z = {by_x.z, by_y.z, 1 - x.x - y.y + z.z, by_w.z};
  const double largest = std::max({by_w.w, by_x.x, by_y.y, by_z.z});
  if (largest == by_w.w) return by_w;
  if (largest == by_x.x) return by_x;
  return largest == by_y.y ? by_y : by_z;
}

// `size` is the length of the axis that `value` is a coordinate of.
double without_rounding(double value, double size) {
  if (std::abs(value) < scale_rounding * size) return 0;
  return std::abs(std::abs(value) - 1) < scale_rounding ? std::copysign(1, value) : value;
}

}  // namespace

template <int D>
Affine<D> inverse(const Affine<D>& transform) {
  const auto& a = transform.axes;
  std::array<Vec<D>, D> rows;
  if constexpr (D == 2) {
    rows = {Vec2{a[1].y, -a[1].x}, Vec2{-a[0].y, a[0].x}};
  } else {
    rows = {cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1])};
  }
  const double determinant = dot(rows[0], a[0]);
  Affine<D> result;
  for (int i = 0; i < D; ++i) {
    for (int j = 0; j < D; ++j) result.axes[i][j] = rows[j][i] / determinant;
  }
  result.origin = -result.turn(transform.origin);
  return result;
}

template <int D>
std::optional<Split<D>> split(const Affine<D>& transform) {
  constexpr double least_scale = 1e-9;
  const std::array<Vec<D>, D> upright = upright_axes(transform);
  Split<D> parts = {{transform.origin, rotation_of(upright)}, {}};
  for (int i = 0; i < D; ++i) {
    const Vec<D> axis = transform.axes[i];
    for (int j = 0; j < D; ++j) {
      parts.stretch.axes[i][j] = without_rounding(dot(axis, upright[j]), length(axis));
    }
    const double scale = std::abs(parts.stretch.axes[i][i]);
    if (!(scale > least_scale && scale < max_coordinate) ||
        !(std::abs(transform.origin[i]) < max_coordinate)) {
      return std::nullopt;
    }
  }
  return parts;
}

template <int D>
bool has_same_axes(const Affine<D>& a, const Affine<D>& b) {
  constexpr double tolerance = 10 * scale_rounding;
  return std::ranges::equal(a.axes, b.axes, [](Vec<D> p, Vec<D> q) {
    return dot(p - q, p - q) <= dot(p, p) * tolerance * tolerance;
  });
}

template <int D>
Box<D> bounds_after(const Box<D>& box, const Affine<D>& transform) {
  const Vec<D> center = transform * ((box.min + box.max) / 2), half = (box.max - box.min) / 2;
  Vec<D> reach;
  for (int i = 0; i < D; ++i) {
    for (int j = 0; j < D; ++j) reach[j] += std::abs(transform.axes[i][j]) * half[i];
  }
  return {center - reach, center + reach};
}

#define SUREFOOT_INSTANTIATE(D)                                    \
  template Affine<D> inverse(const Affine<D>&);                    \
  template std::optional<Split<(D)>> split(const Affine<D>&);      \
  template bool has_same_axes(const Affine<D>&, const Affine<D>&); \
  template Box<D> bounds_after(const Box<D>&, const Affine<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::godot
