// Godot's transforms may scale and skew, and the core's poses may not. This splits one from the
// other.
#pragma once

#include <optional>

#include <surefoot/math.hpp>

#include "glue/values.hpp"

namespace surefoot::godot {

// A scale within this of 1, or a skew within this of 0, is the rounding of floats.
inline constexpr double scale_rounding = 1e-5;

template <int D>
constexpr Vec<D> unit_axis(int axis) {
  Vec<D> unit;
  unit[axis] = 1;
  return unit;
}

template <int D>
inline constexpr Vec<D> all_ones = {1, 1, 1};
template <>
inline constexpr Vec2 all_ones<2> = {1, 1};

template <int D>
struct Affine {
  std::array<Vec<D>, D> axes = identity_axes();
  Vec<D> origin = {};

  Vec<D> turn(Vec<D> v) const {
    Vec<D> turned;
    for (int i = 0; i < D; ++i) turned += axes[i] * v[i];
    return turned;
  }
  Vec<D> operator*(Vec<D> point) const { return turn(point) + origin; }
  Affine operator*(Affine inner) const {
    for (Vec<D>& axis : inner.axes) axis = turn(axis);
    inner.origin = *this * inner.origin;
    return inner;
  }

  static constexpr std::array<Vec<D>, D> identity_axes() {
    std::array<Vec<D>, D> identity;
    for (int i = 0; i < D; ++i) identity[i] = unit_axis<D>(i);
    return identity;
  }
};

inline Affine<2> affine_of(const Transform<2>& t) { return {{t.basis[0], t.basis[1]}, t.origin}; }

inline Affine<3> affine_of(const Transform<3>& t) {
  const auto& [a, b, c] = t.basis;
  return {{Vec3{a.x, b.x, c.x}, Vec3{a.y, b.y, c.y}, Vec3{a.z, b.z, c.z}}, t.origin};
}

// Not finite if the transform flattens space.
template <int D>
Affine<D> inverse(const Affine<D>& transform);

// A transform as `stretch`, which keeps the origin, followed by `pose`.
template <int D>
struct Split {
  Pose<D> pose;
  Affine<D> stretch;
};

// Empty if the transform flattens space, or is not finite.
template <int D>
std::optional<Split<D>> split(const Affine<D>& transform);

// Whether two transforms' axes differ only by rounding.
template <int D>
bool has_same_axes(const Affine<D>& a, const Affine<D>& b);

// A box that holds the transformed box.
template <int D>
Box<D> bounds_after(const Box<D>& box, const Affine<D>& transform);

template <int D>
Box<D> merged(Box<D> a, const Box<D>& b) {
  for (int i = 0; i < D; ++i) {
    if (b.min[i] < a.min[i]) a.min[i] = b.min[i];
    if (b.max[i] > a.max[i]) a.max[i] = b.max[i];
  }
  return a;
}

}  // namespace surefoot::godot
