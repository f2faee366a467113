// The pieces that are near a character, and how far a figure is from each.
#pragma once

#include <tuple>

#include "movement/figure.hpp"
#include "scene/bodies.hpp"
#include "shapes/pieces.hpp"

namespace surefoot::detail::movement {

// Whose piece it is.
template <int D>
struct Source {
  const Body<D>* body = nullptr;
  PieceLabel label;

  bool is_character() const { return body->driven; }

  // Breaks ties, so that no result depends on the order in which pieces were found.
  bool before(const Source& other) const {
    return std::tie(body->id.index, label.part, label.primitive) <
           std::tie(other.body->id.index, other.label.part, other.label.primitive);
  }
};

template <int D>
struct Gap {
  double size = 0;  // Negative by the depth where they overlap.
  Vec<D> normal;    // Unit, toward the figure.
  Vec<D> point;     // On the obstacle.
};

template <int D>
Gap<D> gap_between(const Figure<D>& figure, Vec<D> at, const Convex<D>& obstacle) {
  const Separation<D> found = separation(convex_at(figure, at), obstacle);
  return {found.gap, found.normal, found.point_b};
}

// Any convex piece. near_triangles.hpp has a quicker kind of obstacle with the same methods.
template <int D>
struct SolidObstacle {
  Convex<D> convex;
  Source<D> from;
  Vec<D> solid_side;

  const Source<D>& source() const { return from; }
  // The normal of the only solid side, or zero.
  Vec<D> front() const { return solid_side; }
  Gap<D> gap(const Figure<D>& figure, Vec<D> at) const {
    const Capsule<D>& own = figure.capsule;
    const double reach = own.radius + convex.radius;
    // Any closer, and the direction needs the care of the general test.
    const double least_apart = reach / 4;
    if (figure.solid == nullptr && is_round_character()) {
      const auto [on_own, on_other] =
          closest_on_segments(own.a + at, own.b + at, convex.points[0], convex.points[1]);
      if (const double apart = norm(on_own - on_other); apart > least_apart) {
        const Vec<D> normal = (on_own - on_other) * (1 / apart);
        return {apart - reach, normal, on_other + normal * convex.radius};
      }
    } else if (D == 2 && figure.solid == nullptr && own.a == own.b && convex.is_aligned_box()) {
      const Vec<D> middle = own.a + at;
      const Vec<D> nearest = min(max(middle, convex.points[0]), convex.points[1]);
      if (const double apart = norm(middle - nearest); apart > least_apart) {
        return {apart - reach, (middle - nearest) / apart, nearest};
      }
    }
    return gap_between(figure, at, convex);
  }
  Vec<D> surface_normal(const Gap<D>& gap) const {
    return is_round_character() ? gap.normal
                                : detail::surface_normal(convex, gap.point, gap.normal);
  }
  bool is_round_character() const { return convex.is_capsule() && from.is_character(); }
};

}  // namespace surefoot::detail::movement
