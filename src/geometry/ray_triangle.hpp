// Watertight ray tests, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"
// (2013). Space is sheared so that the ray runs along an axis, which leaves a 2D test of three
// edges. Each edge's test depends on its two ends alone, so neighbouring triangles agree on it
// whatever is rounded, and no ray slips between them.
#pragma once

#include "geometry/segment_triangle.hpp"

namespace surefoot::detail {

class WatertightRay {
 public:
  // Distances are in lengths of `direction`, which is not zero.
  WatertightRay(const Vec3& origin, const Vec3& direction) {
    // From a table, because branches on a ray's direction cannot be predicted.
    static constexpr double Vec3::* axes[] = {&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};
    const Vec3 size = abs(direction);
    const int beats_x = static_cast<int>(max(size.y, size.z) > size.x);
    const int longest = beats_x << static_cast<int>(size.z > size.y);
    const int backward = static_cast<int>(direction.*axes[longest] < 0);
    x_ = axes[longest + 1 + backward];
    y_ = axes[longest + 2 - backward];
    z_ = axes[longest];
    origin_ = {origin.*x_, origin.*y_, origin.*z_};
    const double inverse = 1 / direction.*z_;
    shear_ = {direction.*x_ * inverse, direction.*y_ * inverse, inverse};
  }

  // How far along the whole line it meets the triangle. Infinite if it misses, or lies in its
  // plane.
  double distance_to(const Vec3& first, const Vec3& second, const Vec3& third,
                     bool front_only) const {
    const Vec3 a = project(first);
    const Vec3 b = project(second);
    const Vec3 c = project(third);
    const double u = c.x * b.y - c.y * b.x;
    const double v = a.x * c.y - a.y * c.x;
    const double w = b.x * a.y - b.y * a.x;
    if (min(-min(min(u, v), w), front_only ? 1 : max(max(u, v), w)) > 0) return infinity;
    // Seen edge-on, rounding can make all three agree although the triangle is off to one side.
    const Vec3 low = min(min(a, b), c);
    const Vec3 high = max(max(a, b), c);
    if (u + v + w == 0 || max(max(low.x, low.y), -min(high.x, high.y)) > 0) return infinity;
    return (a.z + (v * (b.z - a.z) + w * (c.z - a.z)) / (u + v + w)) * shear_.z;
  }

 private:
  Vec3 project(const Vec3& corner) const {
    const double z = corner.*z_ - origin_.z;
    return {corner.*x_ - origin_.x - shear_.x * z, corner.*y_ - origin_.y - shear_.y * z, z};
  }

  double Vec3::* x_;
  double Vec3::* y_;
  double Vec3::* z_;
  Vec3 origin_, shear_;
};

// A line, with the terms that `FacePlane` needs computed once.
struct FaceLine {
  FaceLine(const Vec3& from, const Vec3& way) : origin(from), direction(way) {
    constexpr double min_sine = 1e-3;  // A sliver or a grazing line would cost more digits.
    // A line along an axis is left to `WatertightRay`, which is exact there. So a level floor's
    // height comes back exactly.
    const bool slanted = abs(way.x * way.y) + abs(way.z) * (abs(way.x) + abs(way.y)) > 0;
    min_facing_squared = slanted ? square(min_sine) * norm_squared(way) : infinity;
  }

  Vec3 origin, direction;
  double min_facing_squared;  // For sides of length 1.
};

// A triangle's plane, as seen along a line. It is quicker than `WatertightRay` where the line is
// known to cross the triangle.
class FacePlane {
 public:
  FacePlane(const FaceLine& line, const Vec3& a, const Vec3& b, const Vec3& c)
      : face_(cross(b - a, c - a)),
        facing_(dot(face_, line.direction)),
        height_(dot(face_, a - line.origin)),
        is_well_conditioned_(square(facing_) >
                             (norm_squared(b - a) * norm_squared(c - a) + min_square) *
                                 line.min_facing_squared) {}

  // The methods below may be used only if this is true.
  bool is_well_conditioned() const { return is_well_conditioned_; }

  // As `WatertightRay::distance_to`.
  double distance(bool front_only) const {
    return front_only && facing_ > 0 ? infinity : height_ / facing_;
  }

  // Unit, and against the line.
  Vec3 normal() const { return face_ * std::copysign(1 / norm(face_), -facing_); }

 private:
  static constexpr double min_square = 1e-250;  // Smaller squares underflow.

  Vec3 face_;
  double facing_, height_;
  bool is_well_conditioned_;
};

// `WatertightRay` decides whether the line hits the triangle. A well-conditioned `FacePlane` gives
// the distance.
double distance_to_face(const FaceLine& line, const Triangle& triangle, bool front_only);

// The unit normal that is against `direction`, or zero for a triangle that has no face.
Vec3 normal_against(const Vec3& direction, const Triangle& triangle);

// `distance_to` for an edge in 2D and a unit `direction`. A ray along the edge meets its near end.
inline double distance_to_edge(Vec2 origin, Vec2 direction, Vec2 a, Vec2 b) {
  const double a_side = cross(direction, a - origin);
  const double b_side = cross(direction, b - origin);
  if (min(a_side, b_side) > 0 || max(a_side, b_side) < 0) return infinity;
  const double to_a = dot(a - origin, direction);
  const double to_b = dot(b - origin, direction);
  if (a_side == b_side) return clamp(0, min(to_a, to_b), max(to_a, to_b));
  return to_a + (to_b - to_a) * (a_side / (a_side - b_side));
}

}  // namespace surefoot::detail
