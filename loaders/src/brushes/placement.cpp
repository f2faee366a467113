#include "brushes/placement.hpp"

#include <cmath>

#include "input/io.hpp"

namespace surefoot::loaders::brushes {
namespace {

// In degrees. Yaw turns +X toward +Y, and a positive pitch looks down.
struct Angles {
  double pitch = 0, yaw = 0, roll = 0;
};

Angles angles_of(const Entity& entity) {
  if (const auto angles = parse_triple(entity.value("angles"))) {
    return {angles->x, angles->y, angles->z};
  }
  if (const auto angles = parse_triple(entity.value("mangle"))) {
    // A spotlight gives its yaw first, and its positive pitch looks up.
    if (entity.value("classname").starts_with("light")) return {-angles->y, angles->x, angles->z};
    return {angles->x, angles->y, angles->z};
  }
  constexpr double straight_up = -1, straight_down = -2;
  const double angle = parse_number(entity.value("angle")).value_or(0);
  if (angle == straight_up) return {.pitch = -90};
  if (angle == straight_down) return {.pitch = 90};
  return {.yaw = angle};
}

// Turns `from` toward `toward`, in their own plane.
void turn(Vec3& from, Vec3& toward, double degrees) {
  const Vec2 turned = rotation(std::fmod(degrees, 360)) * Vec2{1, 0};
  const Vec3 before = from;
  from = before * turned.x + toward * turned.y;
  toward = toward * turned.x - before * turned.y;
}

}  // namespace

std::optional<Vec3> parse_triple(std::string_view text) {
  Vec3 triple;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number = parse_number(take_word(text));
    if (!number) return {};
    triple[axis] = *number;
  }
  return trimmed(text).empty() ? std::optional(triple) : std::nullopt;
}

Affine orientation_of(const Entity& entity) {
  const Angles angles = angles_of(entity);
  Vec3 ahead = {1, 0, 0}, left = {0, 1, 0}, up = {0, 0, 1};
  turn(ahead, left, angles.yaw);
  turn(up, ahead, angles.pitch);
  turn(left, up, angles.roll);
  return {left, -ahead, up};
}

}  // namespace surefoot::loaders::brushes
