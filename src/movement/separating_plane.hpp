// A plane with an obstacle wholly behind it. A collider that stays in front needs no exact test.
#pragma once

#include "movement/collider.hpp"

namespace surefoot::detail::movement {

// The places from `from` to `from + heading * share`. With a share of 0, `heading` only hints at
// where the character goes.
template <int D>
struct Way {
  Vec<D> reach() const { return heading * share; }

  Vec<D> from, heading;
  double share = 0;
};

// No point of the collider is lower than this along the unit `normal`.
template <int D>
inline double lowest_along(const Collider<D>& collider, Vec<D> normal) {
  if (collider.solid != nullptr) {
    return dot(normal, center(collider.bounds)) - dot(abs(normal), half_size(collider.bounds));
  }
  const Capsule<D>& capsule = collider.capsule;
  return min(dot(normal, capsule.a), dot(normal, capsule.b)) - capsule.radius;
}

template <int D>
struct SeparatingPlane {
  // Whether the collider is in front all the way from `from` by `displacement`.
  bool separates(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) const {
    return dot(normal, from) + min(dot(normal, displacement), 0) + lowest_along(collider, normal) >
           offset + collider.graze;
  }

  Vec<D> normal;  // Unit. If zero, it separates nothing.
  double offset = 0;
};

}  // namespace surefoot::detail::movement
