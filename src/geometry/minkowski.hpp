// The general routine for two convex cores works on their difference: all the points a - b.
#pragma once

#include <array>

#include "geometry/convex.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {

// The way out where nothing favours one, as for two balls with one centre.
template <int D>
inline constexpr Vec<D> default_normal = unit_axes<D>()[1];

// A point of the difference, and the two that make it.
template <int D>
struct SupportPoint {
  Vec<D> at, on_a, on_b;
};

// Along any unit normal, the gap between the cores' supporting planes is at most their true gap,
// and along the right one it is the true gap, overlapping or not. So every stage of the search only
// proposes normals, and the widest gap wins.
template <int D>
struct MinkowskiDifference {
  MinkowskiDifference(const Convex<D>& first, const Convex<D>& second, double error)
      : a(first), b(second), rounding(error) {}

  // The point of the difference that is least far along `normal`.
  SupportPoint<D> support_against(Vec<D> normal) const {
    const Vec<D> on_a = core_support(a, -normal);
    const Vec<D> on_b = core_support(b, normal);
    return {on_a - on_b, on_a, on_b};
  }

  // The same, and remembers the normal if it is the best so far.
  SupportPoint<D> probe(Vec<D> normal) {
    const SupportPoint<D> corner = support_against(normal);
    if (const double gap = dot(corner.at, normal); gap > best_gap) {
      best_gap = gap;
      best_normal = normal;
    }
    return corner;
  }

  // Takes a normal that comes from a formula, unless it is worse by more than rounding.
  bool prefer(Vec<D> normal) {
    const double gap = dot(support_against(normal).at, normal);
    if (!(gap >= best_gap - rounding)) return false;
    best_gap = gap;
    best_normal = normal;
    return true;
  }

  const Convex<D>& a;
  const Convex<D>& b;
  double rounding;   // The error of a gap.
  double slack = 0;  // The searches may stop this much short of the answer.
  double best_gap = -infinity;
  Vec<D> best_normal = default_normal<D>;
};

// Up to D + 1 corners, and their mix that is closest to the origin.
template <int D>
struct Simplex {
  std::array<SupportPoint<D>, D + 1> corners;
  std::array<double, D + 1> weights = {};
  int count = 0;
  Vec<D> closest;  // Zero if they enclose the origin.

  // The mix of the corners' `on_a`, or of their `on_b`.
  Vec<D> point(Vec<D> SupportPoint<D>::* side) const {
    Vec<D> sum = corners[0].*side;
    for (int i = 1; i < count; ++i) sum += (corners[i].*side - corners[0].*side) * weights[i];
    return sum;
  }
};

// Finds `closest` and `weights`, and drops the corners that have no part in them.
template <int D>
void reduce(Simplex<D>& simplex);

// Closes in on the origin from outside (Gilbert, Johnson and Keerthi).
template <int D>
Simplex<D> gjk(MinkowskiDifference<D>& difference);

// Grows a simplex that holds or nearly holds the origin out to the nearest part of the surface (the
// expanding polytope), and returns the corners of that part.
template <int D>
Simplex<D> epa(MinkowskiDifference<D>& difference, Simplex<D> simplex);

// The two searches close in on a curved surface only slowly. This finishes their work by Newton's
// method, and returns whether it did. `near` is what they ended with.
template <int D>
bool refine_normal(MinkowskiDifference<D>& difference, const Simplex<D>& near);

// The separation of two cores near the origin, without their radii.
template <int D>
Separation<D> general_separation(const Convex<D>& a, const Convex<D>& b, double rounding);

// At right angles to a triangle, and twice its area long. Its shortest edge is one of the two
// that are multiplied, which keeps the digits of a long, thin one.
inline Vec3 area_vector(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 ab = b - a;
  const Vec3 bc = c - b;
  const Vec3 ca = a - c;
  return norm_squared(bc) < min(norm_squared(ab), norm_squared(ca)) ? cross(ab, bc) : cross(ca, ab);
}

}  // namespace surefoot::detail
