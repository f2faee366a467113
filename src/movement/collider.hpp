// A shape that is swept through the surroundings: a character, or a small probe ball.
#pragma once

#include <surefoot/shape.hpp>

#include "geometry/convex.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail::movement {

// What decides whether a one-sided face blocks a collider; see one_sided.hpp.
template <int D>
struct SideRules {
  Vec<D> up = {};  // Zero in top-down mode.
  double walkable_cosine = 1;
  // The rim of a one-way platform acts as a step up to this height above the collider's position.
  double rim_height = -infinity;
  // A one-way platform blocks above this height only if its surface leads down to it.
  double foot_height = infinity;
  double sole_depth = 0;  // A one-way platform holds feet that are up to this deep in it.
  bool drops_through = false;
  bool ignores_sides = false;  // Every face blocks it from both sides.
};

// All of it is relative to the collider's position.
template <int D>
struct Collider {
  Capsule<D> capsule;  // The collider itself or, if there is a `solid`, a capsule that holds it.
  Box<D> bounds;
  const Convex<D>* solid = nullptr;  // A box or an ellipsoid.
  double skin = 0;                   // It stops this far short of what blocks it. Above `-graze`.
  double graze = 0;                  // It is blocked only by what it would enter deeper than this.
  SideRules<D> sides;
  double solid_margin = 0;  // Culling takes `solid` to be wider by this all round.

  bool is_box() const { return solid != nullptr && solid->core == Core::box; }
  // A copy with no skin, which stops only where it touches, so that an exact fit passes.
  Collider without_skin() const {
    Collider without = *this;
    without.skin = -graze / 2;
    return without;
  }
  // Whether `gap` is deeper than a sweep could have left it.
  bool is_inside(double gap) const { return gap < -2 * graze; }
};

// The straight path of a swept collider.
template <int D>
struct Path {
  const Collider<D>& collider;
  Vec<D> from;
  Vec<D> direction = {};  // Unit or zero.
  double distance = 0;
  double stopping_gap = 0;  // It stops no further than this from anything.

  Box<D> bounds() const { return swept(translated(collider.bounds, from), direction * distance); }
};

template <int D>
Convex<D> convex_at(const Collider<D>& collider, Vec<D> at) {
  if (collider.solid != nullptr) return translated(*collider.solid, at);
  return convex_capsule(collider.capsule.a + at, collider.capsule.b + at, collider.capsule.radius);
}

// A collider that is wider by `extra` all round. Only culling sees a solid grow.
template <int D>
Collider<D> inflated_by(Collider<D> collider, double extra) {
  collider.capsule.radius += extra;
  collider.solid_margin += extra;
  collider.bounds = inflated(collider.bounds, extra);
  return collider;
}

// A ball centered on its position, which either side of any face blocks.
template <int D>
Collider<D> probe_ball(double radius) {
  return {.capsule = {{}, {}, radius},
          .bounds = inflated(Box<D>{}, radius),
          .skin = radius * tolerance::probe_skin,
          .graze = radius * tolerance::probe_graze,
          .sides = {.ignores_sides = true}};
}

// A probe that one-sided faces stop as they do `character`, but that passes one-way platforms.
template <int D>
Collider<D> passing_platforms(Collider<D> probe, const Collider<D>& character) {
  probe.sides = character.sides;
  probe.sides.drops_through = true;
  return probe;
}

}  // namespace surefoot::detail::movement
