// What the tests that a path is clear have in common. Each proves that a sweep would find nothing,
// for far less than the sweep costs.
#pragma once

#include "movement/profile.hpp"
#include "movement/separating_plane.hpp"
#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

// A shorter displacement may be negligible, which only the sweep's caller knows.
template <int D>
inline bool is_worth_testing(const Collider<D>& collider, Vec<D> displacement) {
  return largest(abs(displacement)) > look_ahead(collider);
}

// At least as far as a sweep by such a displacement looks.
template <int D>
inline Way<D> way_of(const Collider<D>& collider, Vec<D> from, Vec<D> displacement) {
  return {from, displacement, 1 + look_ahead(collider) / largest(abs(displacement))};
}

template <int D>
inline Box<D> bounds_of(const Collider<D>& collider, Vec<D> from, Vec<D> displacement,
                        double margin) {
  const Vec<D> to = from + displacement;
  return inflated(Box<D>{collider.bounds.min + min(from, to), collider.bounds.max + max(from, to)},
                  margin);
}

// What a substep of up to `length` from `at` looks at, unless it meets a step or a drop.
template <int D>
Box<D> substep_region(const Profile<D>& profile, Vec<D> at, double length) {
  const double slack = 2 * tolerance::resting_skins * tolerance::skin * profile.radius();
  const Box<D> near = inflated(translated(profile.bounds(), at), length + slack);
  return swept(near, profile.up() * -(length * profile.walkable_tangent()));
}

// True only if a collider on its way by `displacement` misses a capsule character at `place`. The
// plane between their middles is exact for two that stand side by side.
template <int D>
bool passes_capsule(const Collider<D>& collider, Vec<D> from, Vec<D> displacement,
                    const Body<D>& other, Vec<D> place, Vec<D> up) {
  const ShapeData<D>& data = ShapeAccess::data(other.shape);
  if (!has_large_optimisations || data.kind != ShapeKind::capsule ||
      !is_identity(data.pose.rotation))
    return false;
  const Vec<D> away = from - (place + data.pose.position);
  const Vec<D> normal =
      unit_or(reject(away + center(collider.bounds) - (data.a + data.b) * 0.5, up), {});
  const SeparatingPlane<D> plane = {normal,
                                    max(dot(normal, data.a), dot(normal, data.b)) + data.radius};
  return plane.separates(collider, away, displacement);
}

}  // namespace surefoot::detail::movement
