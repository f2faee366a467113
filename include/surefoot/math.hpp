/// Vectors, rotations, poses and boxes. `D` is the number of dimensions, 2 or 3.
///
/// The inline arithmetic here is `static`, so that the linker cannot give the library a copy that
/// was compiled with your flags. That keeps results deterministic in every program.
#pragma once

#include <limits>

#include <surefoot/detail/foreign.hpp>

namespace surefoot {

/// Stands for "no limit" wherever a length or a speed may have none.
inline constexpr double unlimited = std::numeric_limits<double>::max();

/// The largest coordinate or size that any call accepts, in world units.
inline constexpr double max_coordinate = 1e12;

/// A point or a direction. It converts from any other library's vector that has just the members
/// `x`, `y` and, in 3D, `z`; and to one, unless those are integers.
template <int D>
struct Vec;

// The defaulted constructors here say `noexcept`, since GCC 12 may crash in working that out.
template <>
struct Vec<2> {
  double x = 0, y = 0;

  constexpr Vec() noexcept = default;
  constexpr Vec(double along_x, double along_y) : x(along_x), y(along_y) {}
  template <detail::ForeignVec2 V>
  constexpr Vec(const V& v) : x(static_cast<double>(v.x)), y(static_cast<double>(v.y)) {}

  template <detail::ForeignVec2 V>
    requires detail::HoldsFractions<V>
  constexpr operator V() const {
    V v{};
    detail::assign(v.x, x), detail::assign(v.y, y);
    return v;
  }

  constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
};

template <>
struct Vec<3> {
  double x = 0, y = 0, z = 0;

  constexpr Vec() noexcept = default;
  constexpr Vec(double along_x, double along_y, double along_z)
      : x(along_x), y(along_y), z(along_z) {}
  template <detail::ForeignVec3 V>
  constexpr Vec(const V& v)
      : x(static_cast<double>(v.x)), y(static_cast<double>(v.y)), z(static_cast<double>(v.z)) {}

  template <detail::ForeignVec3 V>
    requires detail::HoldsFractions<V>
  constexpr operator V() const {
    V v{};
    detail::assign(v.x, x), detail::assign(v.y, y), detail::assign(v.z, z);
    return v;
  }

  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

static constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
static constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
static constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
static constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
static constexpr Vec2 operator*(double s, Vec2 a) { return a * s; }
static constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
static constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
static constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
static constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
static constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` lies on the side of `a` that +Y lies of +X.
static constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

static constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
static constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
static constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
static constexpr Vec3 operator*(Vec3 a, double s) { return {a.x * s, a.y * s, a.z * s}; }
static constexpr Vec3 operator*(double s, Vec3 a) { return a * s; }
static constexpr Vec3 operator/(Vec3 a, double s) { return {a.x / s, a.y / s, a.z / s}; }
static constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
static constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
static constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The length of a vector.
template <int D>
double length(Vec<D> v);

/// The same direction with length 1. Zero stays zero.
template <int D>
Vec<D> normalized(Vec<D> v);

/// The distance between two points.
template <int D>
double distance(Vec<D> a, Vec<D> b);

/// The distance between two points seen from above, which ignores Y.
double ground_distance(Vec3 a, Vec3 b);

/// The horizontal direction of a heading in degrees: 0 is +Z and 90 is +X.
Vec3 forward(double heading);

/// The same angle within [0, 360).
double wrap_degrees(double degrees);

/// A rotation; the default is none. Calls normalise it, and reject one of length zero.
template <int D>
struct Rotation;

/// The cosine and sine of the angle.
template <>
struct Rotation<2> {
  double cos = 1, sin = 0;
};

/// A quaternion. It converts to and from any other that has just these members, in any order.
template <>
struct Rotation<3> {
  double x = 0, y = 0, z = 0, w = 1;

  constexpr Rotation() noexcept = default;
  constexpr Rotation(double i, double j, double k, double real) : x(i), y(j), z(k), w(real) {}
  template <detail::ForeignQuaternion Q>
  constexpr Rotation(const Q& q) : x(q.x), y(q.y), z(q.z), w(q.w) {}

  template <detail::ForeignQuaternion Q>
  constexpr operator Q() const {
    Q q{};
    detail::assign(q.x, x), detail::assign(q.y, y), detail::assign(q.z, z), detail::assign(q.w, w);
    return q;
  }
};

using Rotation2 = Rotation<2>;
using Rotation3 = Rotation<3>;

/// Turns +X toward +Y.
Rotation2 rotation(double degrees);

/// Turns right-handed about `axis`: about +Y, +Z turns toward +X. A zero axis gives no rotation.
Rotation3 rotation(Vec3 axis, double degrees);

/// First `inner`, then `outer`.
Rotation2 operator*(const Rotation2& outer, const Rotation2& inner);
Rotation3 operator*(const Rotation3& outer, const Rotation3& inner);

/// Applies a rotation to a vector.
Vec2 operator*(const Rotation2& turn, Vec2 v);
Vec3 operator*(const Rotation3& turn, Vec3 v);

/// Places a thing: turns it about its own origin, then moves that origin to `position`.
template <int D>
struct Pose {
  Vec<D> position = {};
  Rotation<D> rotation = {};
};

using Pose2 = Pose<2>;
using Pose3 = Pose<3>;

/// An axis-aligned box (AABB), its faces included.
template <int D>
struct Box {
  Vec<D> min = {};
  Vec<D> max = {};

  /// From its lowest corner and its full size.
  static Box from_corner(Vec<D> corner, Vec<D> size);
  /// From its centre and its full size.
  static Box from_center(Vec<D> center, Vec<D> size);
};

using Box2 = Box<2>;
using Box3 = Box<3>;

}  // namespace surefoot
