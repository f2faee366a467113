// Conservative advancement by Newton's method: the loop of every sweep, in queries and in moves.
//
// The gap between two convex shapes is a convex function of the distance that one of them has moved
// in a straight line. So a step along its tangent never passes a contact, and on a flat face the
// first step is exact.
#pragma once

#include "math/vector.hpp"

namespace surefoot::detail {

// What a sweep does next: it ends as a hit or a miss, or advances far enough to close `gap`.
struct Advance {
  static constexpr Advance hit() { return {true, true}; }
  static constexpr Advance miss() { return {true, false}; }
  static constexpr Advance close(double gap) { return {false, false, gap}; }

  bool ends = false, is_hit = false;
  double gap = 0;
};

// Moves `distance` on along the unit `direction`, and keeps `separation` equal to
// `separation_at(distance)`. `decide(closing)` gets the rate at which the gap closes there. Passing
// `limit` is a miss. Running out of steps is a hit, since the place reached is still a safe one.
template <int D, class Separation, class SeparationAt, class Decide>
inline bool advance_to_contact(Vec<D> direction, double limit, int max_steps, double& distance,
                               Separation& separation, const SeparationAt& separation_at,
                               const Decide& decide) {
  for (int step = 0; step < max_steps; ++step) {
    const double closing = -dot(separation.normal, direction);
    const Advance next = decide(closing);
    if (next.ends) return next.is_hit;
    distance += next.gap / closing;
    if (distance > limit) return false;
    separation = separation_at(distance);
  }
  return true;
}

}  // namespace surefoot::detail
