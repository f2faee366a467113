// The plane solver, which slides characters and crowd units along walls: it finds the displacement
// nearest to a desired one that enters none of a few planes.
#pragma once

#include <optional>
#include <span>

#include "math/vector.hpp"

namespace surefoot::detail {

// Allows the displacements `v` with `dot(normal, v) >= offset`. `normal` is unit. With an offset of
// 0 it is a wall in contact; above 0 it pushes.
template <int D>
struct ConstraintPlane {
  Vec<D> normal;
  double offset = 0;
};

// Empty if no displacement satisfies all planes. Each may be violated by `slack`, or by the
// rounding error if that is more.
template <int D>
std::optional<Vec<D>> solve_planes(Vec<D> desired, std::span<const ConstraintPlane<D>> planes,
                                   double slack = 0);

// For planes that allow standing still: slides along one wall, along the crease of two, or stops.
template <int D>
Vec<D> clip_to_planes(Vec<D> desired, std::span<const ConstraintPlane<D>> planes) {
  if (planes.empty()) return desired;
  if (planes.size() == 1)
    return desired - planes[0].normal * min(dot(desired, planes[0].normal), 0);
  return solve_planes(desired, planes).value_or(Vec<D>{});
}

}  // namespace surefoot::detail
