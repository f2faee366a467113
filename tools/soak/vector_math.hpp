// Vector and box helpers that work in both 2D and 3D.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <surefoot/math.hpp>

namespace surefoot::app::soak {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

template <int D>
inline constexpr Vec<D> default_up = {0, 1, 0};
template <>
inline constexpr Vec2 default_up<2> = {0, -1};

/// Leaves out `z` in 2D.
template <int D>
Vec<D> extents(double x, double y, double z) {
  if constexpr (D == 2) {
    return {x, y};
  } else {
    return {x, y, z};
  }
}

/// As `extents`, for a position or a direction whose `height` is along `default_up`.
template <int D>
Vec<D> point_at(double x, double height, double z) {
  return extents<D>(x, height * default_up<D>.y, z);
}

/// In 2D there is only one axis to turn about.
template <int D>
Rotation<D> turn_about(Vec3 axis, double degrees) {
  if constexpr (D == 2) {
    return rotation(degrees);
  } else {
    return rotation(axis, degrees);
  }
}

/// The length of `v`, computed here so that the arena's checks do not depend on the library.
template <int D>
double magnitude(Vec<D> v) {
  return std::sqrt(dot(v, v));
}

/// `v` without its component along the unit vector `axis`.
template <int D>
Vec<D> perpendicular_part(Vec<D> v, Vec<D> axis) {
  return v - axis * dot(v, axis);
}

template <int D>
bool all_finite(Vec<D> v) {
  return std::isfinite(dot(v, v));
}

template <int D>
struct Plane {
  Vec<D> normal;
  Vec<D> point;

  [[nodiscard]] double height_of(Vec<D> p) const { return dot(p - point, normal); }
  [[nodiscard]] Plane placed(const Pose<D>& pose) const {
    return {pose.rotation * normal, pose.position + pose.rotation * point};
  }
};

template <int D>
Box<D> inflated(const Box<D>& box, double margin) {
  const Vec<D> by = extents<D>(margin, margin, margin);
  return {box.min - by, box.max + by};
}

template <int D>
Box<D> united(Box<D> a, const Box<D>& b) {
  for (int axis = 0; axis < D; ++axis) {
    a.min[axis] = std::min(a.min[axis], b.min[axis]);
    a.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return a;
}

template <int D>
bool intersect(const Box<D>& a, const Box<D>& b) {
  for (int axis = 0; axis < D; ++axis) {
    if (a.min[axis] > b.max[axis] || b.min[axis] > a.max[axis]) return false;
  }
  return true;
}

/// The heights of a box's bottom and top, along `default_up`.
template <int D>
double bottom_of(const Box<D>& box) {
  return D == 2 ? -box.max.y : box.min.y;
}
template <int D>
double top_of(const Box<D>& box) {
  return D == 2 ? -box.min.y : box.max.y;
}

}  // namespace surefoot::app::soak
