#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "math/frame.hpp"

namespace surefoot {
namespace {

using detail::inner_product;

Rotation2 mix(const Rotation2& a, double p, const Rotation2& b, double q) {
  return {a.cos * p + b.cos * q, a.sin * p + b.sin * q};
}

Rotation3 mix(const Rotation3& a, double p, const Rotation3& b, double q) {
  return {a.x * p + b.x * q, a.y * p + b.y * q, a.z * p + b.z * q, a.w * p + b.w * q};
}

template <int D>
Rotation<D> at_unit_length(const Rotation<D>& r) {
  // Leaving a unit rotation alone makes a pose that is read and set again keep its bits.
  if (detail::is_unit(r)) return r;
  return mix(r, 1 / detail::sqrt(inner_product(r, r)), r, 0);
}

Rotation3 blend(const Rotation3& a, const Rotation3& b, double fraction) {
  return at_unit_length(mix(a, 1 - fraction, b, inner_product(a, b) < 0 ? -fraction : fraction));
}

// Blends half angles, as quaternions do, so that a half turn has a middle too.
Rotation2 blend(const Rotation2& a, const Rotation2& b, double fraction) {
  const Rotation2 turn = b * detail::inverse(a);
  const Rotation2 half = turn.cos > 0   ? Rotation2{1 + turn.cos, turn.sin}
                         : turn.sin < 0 ? Rotation2{-turn.sin, turn.cos - 1}
                                        : Rotation2{turn.sin, 1 - turn.cos};
  const Rotation2 part =
      at_unit_length(mix(Rotation2{}, 1 - fraction, at_unit_length(half), fraction));
  return part * part * a;
}

}  // namespace

Rotation2 rotation(double degrees) {
  return detail::in_default_float_env([=]() -> Rotation2 {
    const auto [sin, cos] = detail::sine_cosine(degrees);
    return {cos, sin};
  });
}

Rotation3 rotation(Vec3 axis, double degrees) {
  return detail::in_default_float_env([=]() -> Rotation3 {
    if (axis == Vec3{}) return {};
    const auto [sin, cos] = detail::sine_cosine(degrees / 2);
    const Vec3 v = normalized(axis) * sin;
    return {v.x, v.y, v.z, cos};
  });
}

Rotation2 operator*(const Rotation2& outer, const Rotation2& inner) {
  return detail::in_default_float_env([&] { return detail::turned(outer, inner); });
}

Rotation3 operator*(const Rotation3& outer, const Rotation3& inner) {
  return detail::in_default_float_env([&] { return detail::turned(outer, inner); });
}

Vec2 operator*(const Rotation2& turn, Vec2 v) {
  return detail::in_default_float_env([&turn, v] { return detail::turned(turn, v); });
}

Vec3 operator*(const Rotation3& turn, Vec3 v) {
  return detail::in_default_float_env([&turn, v] { return detail::turned(turn, v); });
}

namespace detail {

template <int D>
Result<Pose<D>> checked(const Pose<D>& pose) {
  if (!in_range(pose.position)) return invalid("a position must be finite and within 1e12");
  const double size_squared = inner_product(pose.rotation, pose.rotation);
  if (!(size_squared > 1e-24 && size_squared < 1e24)) {
    return invalid("a rotation must be finite and not zero");
  }
  return Pose<D>{pose.position, at_unit_length(pose.rotation)};
}

template <int D>
Pose<D> interpolate(const Pose<D>& a, const Pose<D>& b, double fraction) {
  if (fraction >= 1) return b;
  return {a.position + (b.position - a.position) * fraction,
          blend(a.rotation, b.rotation, fraction)};
}

double rotation_chord(const Rotation2& a, const Rotation2& b) {
  return norm(Vec2{a.cos - b.cos, a.sin - b.sin});
}

double rotation_chord(const Rotation3& a, const Rotation3& b) {
  const Rotation3 turn = turned(b, inverse(a));
  return 2 * norm(Vec3{turn.x, turn.y, turn.z});
}

template Result<Pose2> checked(const Pose2&);
template Result<Pose3> checked(const Pose3&);
template Pose2 interpolate(const Pose2&, const Pose2&, double);
template Pose3 interpolate(const Pose3&, const Pose3&, double);

}  // namespace detail
}  // namespace surefoot
