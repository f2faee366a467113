// The distance or the penetration depth of any two convex cores comes from their Minkowski
// difference: the set of all points a - b. It contains the origin just if the cores overlap, and
// the distance from the origin to its surface is their gap or depth.
#pragma once

#include <array>

#include "geometry/convex.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {

// The normal to use when every direction is as good, as for two balls with one centre.
template <int D>
inline constexpr Vec<D> default_normal = unit_axes<D>()[1];

// A point of the difference, and the two that make it.
template <int D>
struct SupportPoint {
  Vec<D> at, on_a, on_b;
};

// Along any unit normal, the gap between the cores' supporting planes is at most their true gap.
// Along the right normal it equals the true gap, whether or not they overlap. So GJK, EPA and the
// later stages only propose normals, and the one with the widest gap wins.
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

// Up to D + 1 support points, and the barycentric weights of their point closest to the origin.
template <int D>
struct Simplex {
  std::array<SupportPoint<D>, D + 1> corners;
  std::array<double, D + 1> weights = {};
  int count = 0;
  Vec<D> closest;  // Zero if they enclose the origin.

  // That point on the first core (`on_a`) or on the second (`on_b`).
  Vec<D> point(Vec<D> SupportPoint<D>::* side) const {
    Vec<D> sum = corners[0].*side;
    for (int i = 1; i < count; ++i) sum += (corners[i].*side - corners[0].*side) * weights[i];
    return sum;
  }
};

// Finds `closest` and `weights`, and drops the corners that have no part in them.
template <int D>
void reduce(Simplex<D>& simplex);

// Finds the closest point to the origin, if the cores are apart; see gjk.cpp.
template <int D>
Simplex<D> gjk(MinkowskiDifference<D>& difference);

// From a simplex that holds or nearly holds the origin, finds the nearest facet of the difference's
// surface; see epa.cpp.
template <int D>
Simplex<D> epa(MinkowskiDifference<D>& difference, Simplex<D> simplex);

// Sharpens the normal on curved surfaces, and returns whether it converged; see refine_normal.cpp.
// `near` is the simplex that GJK or EPA ended with.
template <int D>
bool refine_normal(MinkowskiDifference<D>& difference, const Simplex<D>& near);

// The separation of two cores near the origin, without their radii.
template <int D>
Separation<D> general_separation(const Convex<D>& a, const Convex<D>& b, double rounding);

// A triangle's normal, twice its area long. The cross product uses the shortest edge, which keeps a
// long, thin triangle precise.
inline Vec3 area_vector(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 ab = b - a;
  const Vec3 bc = c - b;
  const Vec3 ca = a - c;
  return norm_squared(bc) < min(norm_squared(ab), norm_squared(ca)) ? cross(ab, bc) : cross(ca, ab);
}

}  // namespace surefoot::detail
