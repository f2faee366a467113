// Finds the motion nearest to a wish that enters none of a few planes.
#pragma once

#include <optional>
#include <span>

#include "math/vector.hpp"

namespace surefoot::detail {

// Allows the displacements that go at least `least` along the unit `normal`.
template <int D>
struct Limit {
  Vec<D> normal;
  double least = 0;
};

// Empty if the limits leave nothing. Each may be broken by `slack`, or by the rounding if more.
template <int D>
std::optional<Vec<D>> nearest_allowed(Vec<D> wish, std::span<const Limit<D>> limits,
                                      double slack = 0);

// For limits that allow standing still: along one wall, along a crease, or nowhere.
template <int D>
Vec<D> clipped(Vec<D> wish, std::span<const Limit<D>> limits) {
  if (limits.empty()) return wish;
  if (limits.size() == 1) return wish - limits[0].normal * min(dot(wish, limits[0].normal), 0);
  return nearest_allowed(wish, limits).value_or(Vec<D>{});
}

}  // namespace surefoot::detail
