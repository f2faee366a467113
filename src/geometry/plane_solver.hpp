// Finds the motion nearest to a wish that enters none of a few planes.
#pragma once

#include <optional>
#include <span>

#include "math/vector.hpp"

namespace surefoot::detail {

// Allows the displacements that go at least `least` along the unit `normal`.
template <int D>
struct ConstraintPlane {
  Vec<D> normal;
  double offset = 0;
};

// Empty if the limits leave nothing. Each may be broken by `slack`, or by the rounding if more.
template <int D>
std::optional<Vec<D>> solve_planes(Vec<D> desired, std::span<const ConstraintPlane<D>> planes,
                                   double slack = 0);

// For limits that allow standing still: along one wall, along a crease, or nowhere.
template <int D>
Vec<D> clip_to_planes(Vec<D> desired, std::span<const ConstraintPlane<D>> planes) {
  if (planes.empty()) return desired;
  if (planes.size() == 1)
    return desired - planes[0].normal * min(dot(desired, planes[0].normal), 0);
  return solve_planes(desired, planes).value_or(Vec<D>{});
}

}  // namespace surefoot::detail
