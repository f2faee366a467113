// Overlaps between characters that a move has caused, and how to resolve them.
#pragma once

#include <optional>

#include "geometry/plane_solver.hpp"
#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// Receives another character, and the constraint plane that would push it out of the overlap.
template <int D>
using OverlapVisitor =
    std::type_identity_t<FunctionRef<void(const Character<D>&, const ConstraintPlane<D>&)>>;

// Visits the characters that block the actor and that it would overlap at `place`. They are seen
// where their reference frames will carry them. Their order depends on the world's history.
template <int D>
void visit_overlapped(const Actor<D>& actor, Vec<D> place, OverlapVisitor<D> visit);

template <int D>
double deepest_overlap(const Actor<D>& actor, Vec<D> place) {
  double deepest = 0;
  visit_overlapped(actor, place, [&](const Character<D>&, const ConstraintPlane<D>& out) {
    deepest = max(deepest, out.offset);
  });
  return deepest;
}

// The push that takes `other` out of `pusher`: normally `shortest`. It is along `expected`, the
// direction that the pusher's move assumed, if that is as short or if the pusher was `forced` so
// far that it has passed the other's center.
template <int D>
ConstraintPlane<D> push_for(const Character<D>& pusher, const Character<D>& other,
                            const ConstraintPlane<D>& shortest, Vec<D> expected, double forced) {
  if (expected == Vec<D>{}) return shortest;
  const auto furthest = [](const Character<D>& character, Vec<D> along) {
    const Vec<D> place = character.state.position;
    return dot(support(convex_at(character.profile.collider(place), place), along), along);
  };
  const Vec<D> direction = unit_or(expected, {});
  const double needed = furthest(pusher, direction) + furthest(other, -direction);
  const double skin = pusher.profile.radius() * tolerance::skin;
  const bool has_passed = dot(shortest.normal, direction) < tolerance::opposed_cosine &&
                          forced + skin >= pusher.profile.radius() + other.profile.radius();
  const bool is_as_short = abs(needed - shortest.offset) <= skin;
  return has_passed || is_as_short ? ConstraintPlane<D>{direction, needed} : shortest;
}

// The deepest overlap that the actor had before a move in which its frame carried it by `carry`.
// Its body must still be where that move began.
template <int D>
double earlier_overlap(const Actor<D>& actor, Vec<D> carry, FunctionRef<bool(BodyId)> counts);

// The shortest displacement from `place` after which no character that `counts` is overlapped by
// more than `allowed`. It crosses no solid body, or if `crushed`, no stationary one.
// If constraint planes find none, the way back to `start` is tried.
template <int D>
std::optional<Vec<D>> back_off_displacement(const Actor<D>& actor, Vec<D> place, Vec<D> start,
                                            double allowed, bool crushed,
                                            FunctionRef<bool(BodyId)> counts);

}  // namespace surefoot::detail::movement
