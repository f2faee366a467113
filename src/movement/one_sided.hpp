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

// The plane of a one-sided face.
template <int D>
struct SidedPlane {
  Vec<D> front, point;
};

template <int D>
bool is_coplanar(const Collider<D>& collider, const SidedPlane<D>& a, const SidedPlane<D>& b) {
  return dot(a.front, b.front) >= tolerance::same_face_cosine &&
         abs(dot(b.point - a.point, a.front)) <= collider.sides.sole_depth;
}

// Whether a collider is on its way through a face from behind. One that is only a little inside a
// wall may have been pressed into its front.
template <int D>
bool is_passing_through(const Collider<D>& collider, Vec<D> front, const Gap<D>& gap) {
  return collider.is_inside(gap.size) &&
         (is_platform(collider.sides, front) || gap.size < -collider.sides.sole_depth);
}

// Whether a collider that moves along `direction` passes the face wherever it meets it.
template <int D>
bool always_passes(const SideRules<D>& rules, Vec<D> front, Vec<D> direction) {
  if (!is_platform(rules, front)) return false;
  const bool is_floor = dot(front, rules.up) >= rules.walkable_cosine;
  return rules.drops_through || (is_floor && dot(front, direction) >= 0);
}

// Whether a collider that is inside a one-way platform has only its soles in it, and so stands on
// it.
template <int D>
bool holds_soles(const SideRules<D>& rules, Vec<D> front, const Gap<D>& gap) {
  return gap.size >= -rules.sole_depth && dot(front, rules.up) >= rules.walkable_cosine &&
         dot(front, gap.normal) >= tolerance::same_face_cosine;
}

// Whether a face that the collider touches from `at` is solid to it.
template <int D>
bool is_solid_side(const Collider<D>& collider, Vec<D> at, Vec<D> front, const Gap<D>& gap) {
  const SideRules<D>& rules = collider.sides;
  if (!is_platform(rules, front)) {
    // A rock's underside may meet its top in an edge below the center, where the top would not
    // block.
    const Vec<D> to_center = at + center(collider.bounds) - gap.point;
    return dot(front, to_center) > 0 ||
           (is_platform(rules, -front) && dot(rules.up, to_center) >= 0 &&
            dot(front, gap.normal) > tolerance::right_angle);
  }
  if (rules.drops_through || dot(front, gap.normal) <= tolerance::right_angle) return false;
  // A contact that is steeper than the face is on its lower rim. Where two faces meet in a ridge,
  // the contact is flatter than one of them, so a closed surface has no leak.
  const double least = min(dot(front, rules.up) - tolerance::slope_cosine, rules.walkable_cosine);
  return dot(gap.normal, rules.up) >= least || dot(gap.point - at, rules.up) <= rules.rim_height;
}

// Whether a contact is on a steep one-way platform, and above the feet of a collider at `at`. That
// happens to a rounded collider, which is widest well above its feet.
template <int D>
bool is_above_feet(const SideRules<D>& rules, Vec<D> at, Vec<D> front, const Gap<D>& gap) {
  return is_platform(rules, front) && dot(gap.normal, rules.up) < rules.walkable_cosine &&
         dot(gap.point - at, rules.up) > rules.foot_height;
}

// Whether the surface of such a contact at `point` goes on in `obstacle`, so that it is the side of
// a hill or a rock and no free-hanging plank. It then reaches down to the feet, or turns into a
// wall.
template <int D, class Obstacle>
bool leads_to_feet(const Collider<D>& collider, Vec<D> at, Vec<D> point, const Obstacle& obstacle) {
  if (obstacle.front() == Vec<D>{}) return false;
  const SideRules<D>& rules = collider.sides;
  const Vec<D> feet = at + rules.up * rules.foot_height;
  const Vec<D> below = feet + reject(point - feet, rules.up);
  const double reach = min(norm(below - feet), collider.capsule.radius) / 2;
  const Capsule<D> probe = is_platform(rules, obstacle.front())
                               ? Capsule<D>{feet, below, collider.graze}
                               : Capsule<D>{below, point, reach};
  return obstacle.gap({.capsule = probe, .bounds = {}, .sides = {}}, {}).size < 0;
}

}  // namespace surefoot::detail::movement
