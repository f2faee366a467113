// The pieces that are near a character, and how far a collider is from each.
#pragma once

#include <optional>
#include <tuple>

#include "movement/collider.hpp"
#include "movement/tolerances.hpp"
#include "scene/bodies.hpp"
#include "shapes/pieces.hpp"
#include "shapes/shared.hpp"

namespace surefoot::detail::movement {

// Names one convex piece of a body.
template <int D>
struct Feature {
  const Body<D>* body = nullptr;
  PieceLabel label;

  bool is_character() const { return body->is_character; }
  // All units of a crowd share one body, which counts as a round character that has no record. The
  // label holds the unit's handle.
  bool is_unit() const { return D == 2 && body->id.index == first_unit_index; }
  // Only a box character has a top that is ground.
  bool is_round_character() const {
    return body->is_character && ShapeAccess::data(body->shape).kind != ShapeKind::box;
  }
  bool is(const Feature& other) const {
    return label.primitive == other.label.primitive && label.part == other.label.part &&
           body == other.body;
  }
  // For a cache, which keeps a body's index.
  bool is_named(const PieceLabel& other, std::uint32_t body_index) const {
    return label.primitive == other.primitive && body->id.index == body_index &&
           label.part == other.part;
  }

  // Breaks ties, so that no result depends on the order in which pieces were found.
  bool before(const Feature& other) const {
    return std::tie(body->id.index, label.part, label.primitive) <
           std::tie(other.body->id.index, other.label.part, other.label.primitive);
  }
};

template <int D>
struct Gap {
  double size = 0;  // Negative by the depth where they overlap.
  Vec<D> normal;    // Unit, toward the collider.
  Vec<D> point;     // On the obstacle.
};

template <int D>
struct Contact {
  double gap = 0;
  Vec<D> normal;   // Unit, toward the collider.
  Vec<D> point;    // On the obstacle.
  Vec<D> surface;  // The normal of the obstacle's face, which on an edge is not `normal`.
  Feature<D> feature;

  bool on_face() const { return dot(normal, surface) > 1 - tolerance::same_normal; }
};

template <int D, class Obstacle>
Contact<D> contact_with(const Obstacle& obstacle, const Gap<D>& gap) {
  return {gap.size, gap.normal, gap.point, obstacle.surface_normal(gap), obstacle.feature()};
}

template <int D>
bool is_deeper(const Contact<D>& a, const Contact<D>& b) {
  return a.gap < b.gap || (a.gap == b.gap && a.feature.before(b.feature));
}

template <int D>
void keep_deeper(std::optional<Contact<D>>& deepest, const Contact<D>& contact) {
  if (!deepest || is_deeper(contact, *deepest)) deepest = contact;
}

template <int D>
Gap<D> gap_between(const Collider<D>& collider, Vec<D> at, const Convex<D>& obstacle) {
  const Separation<D> found = separation(convex_at(collider, at), obstacle);
  return {found.gap, found.normal, found.point_b};
}

// Any convex piece. near_triangles.hpp has a quicker kind of obstacle with the same methods.
template <int D>
struct SolidObstacle {
  Convex<D> convex;
  Feature<D> from;
  Vec<D> solid_side;

  const Feature<D>& feature() const { return from; }
  // The normal of the only solid side, or zero.
  Vec<D> front() const { return solid_side; }
  Gap<D> gap(const Collider<D>& collider, Vec<D> at) const {
    const Capsule<D>& own = collider.capsule;
    const double reach = own.radius + convex.radius;
    // Any closer, and the direction needs the care of the general test.
    const double least_apart = reach / 4;
    if (collider.solid == nullptr && is_capsule_character()) {
      const auto [on_own, on_other] =
          closest_on_segments(own.a + at, own.b + at, convex.points[0], convex.points[1]);
      if (const double apart = norm(on_own - on_other); apart > least_apart) {
        const Vec<D> normal = (on_own - on_other) * (1 / apart);
        return {apart - reach, normal, on_other + normal * convex.radius};
      }
    } else if (D == 2 && collider.solid == nullptr && own.a == own.b && convex.is_aligned_box()) {
      const Vec<D> middle = own.a + at;
      const Vec<D> nearest = min(max(middle, convex.points[0]), convex.points[1]);
      if (const double apart = norm(middle - nearest); apart > least_apart) {
        return {apart - reach, (middle - nearest) / apart, nearest};
      }
    }
    return gap_between(collider, at, convex);
  }
  Vec<D> surface_normal(const Gap<D>& gap) const {
    return is_capsule_character() ? gap.normal
                                  : detail::surface_normal(convex, gap.point, gap.normal);
  }
  bool is_capsule_character() const { return convex.is_capsule() && from.is_character(); }
};

// A piece of `body`, relative to `origin`.
template <int D>
SolidObstacle<D> obstacle_of(const Piece<D>& piece, const Body<D>& body, Vec<D> origin) {
  return {translated(piece.convex, -origin), {&body, piece.label}, piece.front};
}

}  // namespace surefoot::detail::movement
