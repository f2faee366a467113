// When a one-sided face blocks. A face whose front points up is a one-way platform, which holds
// only feet that have cleared it. Any other is a wall or a ceiling to a collider whose center is in
// front.
#pragma once

#include "movement/obstacles.hpp"

namespace surefoot::detail::movement {

template <int D>
bool is_platform(const SideRules<D>& rules, Vec<D> front) {
  return dot(front, rules.up) > tolerance::upward_sine;
}

// Whether a collider that moves along `direction` passes the face wherever it meets it.
template <int D>
bool always_passes(const SideRules<D>& rules, Vec<D> front, Vec<D> direction) {
  if (!is_platform(rules, front)) return false;
  const bool is_floor = dot(front, rules.up) >= rules.walkable_cosine;
  return rules.drops_through || (is_floor && dot(front, direction) >= 0);
}

// Whether a face that the collider touches from `at` is solid to it.
template <int D>
bool is_solid_side(const Collider<D>& collider, Vec<D> at, Vec<D> front, const Gap<D>& gap) {
  const SideRules<D>& rules = collider.sides;
  if (!is_platform(rules, front)) return dot(front, at + center(collider.bounds) - gap.point) > 0;
  if (rules.drops_through || dot(front, gap.normal) <= tolerance::right_angle) return false;
  // A contact that is steeper than the face is on its lower rim. Where two faces meet in a ridge,
  // the contact is flatter than one of them, so a closed surface has no leak.
  const double least = min(dot(front, rules.up) - tolerance::slope_cosine, rules.walkable_cosine);
  return dot(gap.normal, rules.up) >= least || dot(gap.point - at, rules.up) <= rules.rim_height;
}

}  // namespace surefoot::detail::movement
