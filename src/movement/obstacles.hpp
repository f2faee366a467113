// The pieces that are near a character, and how far a figure is from each.
#pragma once

#include <tuple>

#include "movement/figure.hpp"
#include "scene/bodies.hpp"
#include "shapes/pieces.hpp"

namespace surefoot::detail {

// Whose piece it is.
struct Source {
  const Body<3>* body = nullptr;
  PieceLabel label;

  bool is_character() const { return body->driven; }

  // Breaks ties, so that no result depends on the order in which pieces were found.
  bool before(const Source& other) const {
    return std::tie(body->id.index, label.part, label.primitive) <
           std::tie(other.body->id.index, other.label.part, other.label.primitive);
  }
};

struct Gap {
  double size = 0;  // Negative by the depth where they overlap.
  Vec3 normal;      // Unit, toward the figure.
  Vec3 point;       // On the obstacle.
};

// A piece of a mesh or a height field.
struct NearTriangle {
  Triangle triangle;
  Source source;
  bool one_sided = false;
};

// A triangle while one figure is tested against it.
class TriangleObstacle {
 public:
  explicit TriangleObstacle(const NearTriangle& near)
      : near_(near), normal_(face_normal(near.triangle)) {}

  const Source& source() const { return near_.source; }

  // The normal of the only solid side, or zero.
  Vec3 front() const { return near_.one_sided ? normal_ : Vec3{}; }

  Gap gap(const Figure& figure, Vec3 at) const {
    if (figure.solid != nullptr) return gap_to_solid(figure, at);
    const Capsule3& capsule = figure.capsule;
    const SegmentTriangle closest =
        closest_on_segment_and_triangle(capsule.a + at, capsule.b + at, near_.triangle, normal_);
    // Below this share of the radius, the direction between the closest points is rounding.
    if (closest.distance < 1e-9 * capsule.radius) return gap_if_pierced(figure, at, closest);
    return {closest.distance - capsule.radius, closest.direction, closest.on_triangle};
  }

  Vec3 surface_normal(const Gap& gap) const {
    if (normal_ == Vec3{}) return gap.normal;
    return dot(normal_, gap.normal) < 0 ? -normal_ : normal_;
  }

 private:
  Gap gap_to_solid(const Figure& figure, Vec3 at) const;
  Gap gap_if_pierced(const Figure& figure, Vec3 at, const SegmentTriangle& closest) const;

  const NearTriangle& near_;
  Vec3 normal_;
};

// Any other piece.
struct SolidObstacle {
  Convex<3> convex;
  Source from;

  const Source& source() const { return from; }
  Vec3 front() const { return {}; }
  Gap gap(const Figure& figure, Vec3 at) const;
  Vec3 surface_normal(const Gap& gap) const;
};

}  // namespace surefoot::detail
