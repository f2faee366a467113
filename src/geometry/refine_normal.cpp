// Sharpens a contact normal on curved surfaces, where GJK and EPA converge only slowly.
//
// The right normal maximizes the gap between the supporting planes, and Newton's method finds that
// maximum. The gap is a smooth function of the normal, except for creases where the normal is
// perpendicular to an edge. The maximum lies on no crease, on one, or where two cross; each case is
// tried.
#include "base/bounded_list.hpp"
#include "geometry/curved_solids.hpp"
#include "geometry/minkowski.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_newton_steps = 32;
// Steps that make the gap worse. More of them mean that the search is jumping across a crease.
constexpr int max_regressions = 1;
// In radians. A longer step leaves the region that the curvature describes.
constexpr double longest_step = 0.3;
// In radians. After a step this short, the next would be lost in rounding.
constexpr double last_step = 1e-9;

// How far the support point moves along `u` as its unit `normal` turns toward `v`.
template <int D>
double support_derivative(const Convex<D>& convex, Vec<D> normal, Vec<D> u, Vec<D> v) {
  if (!convex.is_curved()) return 0;
  const Vec<D> local_normal = convex.frame.direction_to_local(normal);
  const Vec<D> radii = with_solid(
      convex, [&](auto solid) { return solid.curvature_radii(convex.half_sizes(), local_normal); });
  const auto stretched = [&](Vec<D> w) {
    return multiply(radii, convex.frame.direction_to_local(w));
  };
  const Vec<D> reach = multiply(radii, local_normal);
  const Vec<D> along = unit_or(reach, {});
  if (along == Vec<D>{}) return 0;
  return dot(reject(stretched(u), along), reject(stretched(v), along)) / norm(reach);
}

// Newton's step among all normals, or, in 3D, among those perpendicular to a unit `edge` that is
// not zero.
template <int D>
Vec<D> newton_step(const MinkowskiDifference<D>& difference, Vec<D> normal, Vec<D> slope,
                   Vec<D> edge) {
  const double gap = dot(slope, normal);
  const auto curvature = [&](Vec<D> u, Vec<D> v) {
    return support_derivative(difference.a, normal, u, v) +
           support_derivative(difference.b, normal, u, v) + gap * dot(u, v);
  };
  const auto step_along = [&](Vec<D> u) {
    return u * (dot(slope, u) / max(curvature(u, u), difference.rounding));
  };
  if constexpr (D == 2) {
    return step_along(perpendicular(normal));
  } else {
    if (edge != Vec3{}) return step_along(cross(edge, normal));
    const Vec3 u = perpendicular(normal);
    const Vec3 v = cross(normal, u);
    const double uu = curvature(u, u);
    const double uv = curvature(u, v);
    const double vv = curvature(v, v);
    const double determinant = uu * vv - uv * uv;
    if (uu <= 0 || determinant <= 0) return step_along(unit_or(reject(slope, normal), u));
    const double p = dot(slope, u);
    const double q = dot(slope, v);
    return (u * (vv * p - uv * q) + v * (uu * q - uv * p)) / determinant;
  }
}

// Returns whether it came to a peak that is the best normal so far.
template <int D>
bool maximize_gap(MinkowskiDifference<D>& difference, Vec<D> edge) {
  Vec<D> normal = difference.best_normal;
  double previous_step = infinity;
  double previous_gap = -infinity;
  for (int i = 0, regressions = 0; i < max_newton_steps && regressions <= max_regressions; ++i) {
    normal = unit_or(reject(reject(normal, edge), edge), {});
    if (normal == Vec<D>{}) return false;
    if (previous_step <= last_step) return difference.prefer(normal);
    const Vec<D> slope = difference.support_against(normal).at;
    const double gap = dot(slope, normal);
    if (gap > difference.best_gap + difference.rounding) difference.prefer(normal);
    if (gap < previous_gap - difference.rounding) ++regressions;
    const Vec<D> step = newton_step(difference, normal, slope, edge);
    const double size = norm(step);
    if (!(size < infinity)) return false;
    normal += size > longest_step ? step * (longest_step / size) : step;
    previous_step = size;
    previous_gap = gap;
  }
  return false;
}

// The directions of the core's edges that the simplex touches.
void add_edges(const Convex<3>& convex, const Simplex<3>& near, Vec3 SupportPoint<3>::* side,
               BoundedList<Vec3, 12>& edges) {
  if (convex.is_curved()) {
    const auto line = with_solid(convex, [&](auto solid) { return solid.straight_lines(convex); });
    if (line) edges.add(*line);
    return;
  }
  BoundedList<Vec3, 4> points;
  for (int i = 0; i < near.count; ++i) {
    const Vec3 point = near.corners[i].*side;
    bool known = false;
    for (const Vec3& other : points) known = known || other == point;
    if (known) continue;
    for (const Vec3& other : points) edges.add(unit_or(point - other, {}));
    points.add(point);
  }
}

}  // namespace

template <int D>
bool refine_normal(MinkowskiDifference<D>& difference, const Simplex<D>& near) {
  bool refined = false;
  if constexpr (D == 3) {
    BoundedList<Vec3, 12> edges;
    add_edges(difference.a, near, &SupportPoint<3>::on_a, edges);
    add_edges(difference.b, near, &SupportPoint<3>::on_b, edges);
    for (const Vec3& edge : edges) refined = maximize_gap(difference, edge) || refined;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Vec3 square = unit_or(reject(cross(edges[i], edges[j]), edges[i]), {});
        if (square == Vec3{}) continue;
        const bool flip = dot(square, difference.best_normal) < 0;
        refined = difference.prefer(flip ? -square : square) || refined;
      }
    }
  }
  return maximize_gap(difference, Vec<D>{}) || refined;
}

template bool refine_normal(MinkowskiDifference<2>&, const Simplex<2>&);
template bool refine_normal(MinkowskiDifference<3>&, const Simplex<3>&);

}  // namespace surefoot::detail
