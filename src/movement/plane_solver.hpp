// Finds the motion nearest to a wish that enters none of a few planes.
#pragma once

#include <optional>
#include <span>

#include "math/vector.hpp"

namespace surefoot::detail {

// Allows the displacements that go at least `least` along the unit `normal`.
struct Limit {
  Vec3 normal;
  double least = 0;
};

// Empty if the limits leave nothing.
std::optional<Vec3> nearest_allowed(Vec3 wish, std::span<const Limit> limits);

// For limits that allow standing still: along one wall, along a crease, or nowhere.
inline Vec3 clipped(Vec3 wish, std::span<const Limit> limits) {
  return limits.empty() ? wish : nearest_allowed(wish, limits).value_or(Vec3{});
}

}  // namespace surefoot::detail
