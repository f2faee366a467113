// Both solids first try the face: their point that is nearest to its plane may lie over it.
// Otherwise the closest point is on an edge.
#include "geometry/solid_triangle.hpp"

#include <utility>

#include "geometry/closed_forms.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {
namespace {

// An ellipsoid near a triangle needs three or four.
constexpr int max_ellipsoid_steps = 8;

// An ellipse has the radii `a` along X and `b`, which is no smaller, along Y. Its point with a
// normal through `point` is at (a, b t) / sqrt(1 + t²); returns the t at which their distance is
// least. Where the side with positive X has no such minimum, any t comes back.
double nearest_on_ellipse(double a, double b, Vec2 point) {
  constexpr int max_steps = 40;
  constexpr double converged = 1e-9, vertical = 1e15, least_slope = 1e-60;
  const double focus_squared = square(b) - square(a);
  double t = 0;
  // The function whose root this is is concave, so Newton's method never overshoots.
  for (int step = 0; step < max_steps && t < vertical; ++step) {
    const double share = focus_squared / sqrt(1 + square(t));
    const double slope = max(share / (1 + square(t)) + a * point.x, least_slope);
    const double change = (b * abs(point.y) - t * (share + a * point.x)) / slope;
    t += change;
    if (change <= converged * t) break;
  }
  return std::copysign(t, point.y);
}

// A `Separation` without the point on the solid.
struct TriangleGap {
  double gap;
  Vec3 normal, point;
};

// A triangle in the space of a `CenteredSolid`.
class SolidAndTriangle {
 public:
  SolidAndTriangle(const CenteredSolid& solid, const Triangle& triangle, Vec3 normal)
      : solid_(solid),
        corners_{triangle.a, triangle.b, triangle.c, triangle.a},
        normal_(normal),
        toward_(dot(normal, triangle.a) > 0 ? -normal : normal),
        rounding_(rounding_share * (magnitude(bounds(triangle)) + largest(solid.half))) {}

  // False for a sliver, whose normal has too few digits.
  bool has_sharp_normal() const {
    const double tilt = max(abs(dot(corners_[1] - corners_[0], normal_)),
                            abs(dot(corners_[2] - corners_[0], normal_)));
    return normal_ != Vec3{} && tilt <= same_gap_roundings * rounding_;
  }

  std::optional<TriangleGap> box_gap() {
    const TriangleGap closest = closest_to_box();
    if (closest.normal != Vec3{}) return closest;
    TriangleGap found = separating_axis();
    if (max(found.gap, 0) < closest.gap - same_gap_roundings * rounding_) return std::nullopt;
    // The contact point is where the two touch once they are moved apart.
    const Vec3 shift = found.normal * found.gap;
    for (Vec3& corner : corners_) corner += shift;
    found.point = closest_to_box().point - shift;
    return found;
  }

  // The ellipsoid's closest point x and the triangle's p satisfy p = x + m x / half², for some
  // Lagrange multiplier m. Given m, p is the triangle's closest point to the origin in a space that
  // is scaled by 1 / sqrt(half² + m). Newton's method finds the m that puts x on the surface. With
  // m above -half² on every axis, no other x is nearer to p, so a depth is exact too.
  std::optional<TriangleGap> ellipsoid_gap() const {
    const Vec3 squares = multiply(solid_.half, solid_.half);
    const double least = -smallest(squares);
    const Vec3 lowest = solid_.support(-toward_, 0);
    const double height = dot(lowest - corners_[0], toward_);
    const Vec3 below = lowest - toward_ * height;
    if (height * -dot(lowest, toward_) > least && edges_facing(below) == 0) {
      return TriangleGap{height, toward_, below};
    }
    double multiplier = 0;
    for (int step = 0; step < max_ellipsoid_steps; ++step) {
      const Vec3 weights = divide(splat<3>(1), squares + splat<3>(multiplier));
      const RimPoint rim = closest_on_rim(weights);
      const Vec3 outward = multiply(rim.point, weights);
      const Vec3 x = multiply(squares, outward);
      const double size = sqrt(dot(x, outward));  // 1 if x is on the surface.
      if (abs(size - 1) * smallest(solid_.half) <= same_gap_roundings * rounding_) {
        return if_separating(rim, outward);
      }
      // As m grows, p slides along its edge.
      const Vec3 along = multiply(rim.edge, weights);
      const double slide = rim.edge == Vec3{} ? 0 : dot(along, outward) / dot(along, rim.edge);
      const double rate = dot(x, multiply(outward, weights) - along * slide);
      const double next = multiplier + (size - 1) * square(size) / rate;
      multiplier = next > least ? next : (multiplier + least) / 2;
    }
    return std::nullopt;
  }

  // For an ellipsoid of revolution about Y, however deep it is. The way out is across the face, an
  // edge or a corner. Seen along an edge, or cut through a corner, the ellipsoid is an ellipse,
  // with at most one nearest point on either side of its long axis.
  TriangleGap spheroid_gap() const {
    TriangleGap best = {-infinity, {}, {}};
    const auto attempt = [&](Vec3 normal) {
      const double gap = -furthest_along(normal) - norm(multiply(solid_.half, normal));
      if (gap > best.gap + rounding_) best = {gap, normal, {}};
    };
    const auto attempt_plane = [&](Vec3 corner, Vec3 u, Vec3 v) {
      double a = solid_.half.x;
      double b = norm(multiply(solid_.half, v));
      if (b < a) {
        std::swap(a, b);
        std::swap(u, v);
      }
      for (const Vec3& side : {u, -u}) {
        const double t = nearest_on_ellipse(a, b, {dot(corner, side), dot(corner, v)});
        attempt(unit_or(side * -b - v * (t * a), side));
      }
    };
    attempt(toward_);
    for (int i = 0; i < 3; ++i) {
      const Vec3 corner = corners_[i];
      const Vec3 edge = unit_or(corners_[i + 1] - corner, {});
      const Vec3 across = unit_or<3>({edge.z, 0, -edge.x}, {1, 0, 0});
      attempt_plane(corner, across, cross(edge, across));
      attempt_plane(corner, unit_or<3>({corner.x, 0, corner.z}, {1, 0, 0}), {0, 1, 0});
    }
    best.point = solid_.support(-best.normal, 0) - best.normal * best.gap;
    return best;
  }

 private:
  struct RimPoint {
    Vec3 point;
    Vec3 edge;  // Zero at a corner.
  };

  // A bit for each edge that has `point` on its outer side.
  unsigned edges_facing(Vec3 point) const {
    unsigned edges = 0;
    for (int i = 0; i < 3; ++i) {
      const Vec3 outward = cross(corners_[i + 1] - corners_[i], normal_);
      edges |= static_cast<unsigned>(dot(point - corners_[i], outward) > 0) << i;
    }
    return edges;
  }

  double furthest_along(Vec3 direction) const {
    return max(max(dot(corners_[0], direction), dot(corners_[1], direction)),
               dot(corners_[2], direction));
  }

  // The gap is zero in an overlap. The normal is zero unless they are far enough apart to give one.
  TriangleGap closest_to_box() const {
    const Vec3 half = solid_.half;
    const double reach = dot(abs(toward_), half);
    const double height = -dot(corners_[0], toward_) - reach;
    const Vec3 lowest = solid_.support(-toward_, rounding_);
    // No point of the plane is closer to the box than this.
    const Vec3 below = height > 0 ? lowest - toward_ * height : lowest * (1 + height / reach);
    const unsigned edges = edges_facing(below);
    TriangleGap best = {max(height, 0), {}, below};
    Vec3 apart, edge;
    double least = infinity;
    for (int i = 0; i < 3; ++i) {
      if ((edges >> i & 1) == 0) continue;
      const Vec3 line = corners_[i + 1] - corners_[i];
      const Vec3 point =
          corners_[i] + line * closest_fraction<3>(corners_[i], corners_[i + 1], {-half, half});
      const Vec3 to_box = min(max(point, -half), half) - point;
      if (norm_squared(to_box) >= least) continue;
      least = norm_squared(to_box);
      best.point = point;
      apart = to_box;
      edge = line;
    }
    if (edges != 0) best.gap = sqrt(least);
    if (height > 0 && best.gap <= height + rounding_) return {height, toward_, best.point};
    if (best.gap <= min_direction_roundings * rounding_) return best;
    // On an axis where the point is beside the box, the normal must stay exactly zero.
    apart = each(apart, apart, [&](double v, double) { return abs(v) <= rounding_ ? 0 : v; });
    edge = each(edge, apart, [](double v, double beside) { return beside == 0 ? 0 : v; });
    best.normal = made_perpendicular(apart, edge, rounding_);
    best.normal = best.normal / norm(best.normal);
    return best;
  }

  // The separating axis test, which gives the depth of an overlap. Faces win ties.
  TriangleGap separating_axis() const {
    TriangleGap best = {-infinity, {}, {}};
    const auto attempt = [&](Vec3 axis) {
      const double size = norm(axis);
      const double ahead = -furthest_along(axis);
      const double behind = -furthest_along(-axis);
      const double gap = max(ahead, behind) - dot(abs(axis), solid_.half);
      if (size > 1e-150 && gap > (best.gap + rounding_) * size) {
        best = {gap / size, (ahead >= behind ? axis : Vec3{} - axis) / size, {}};
      }
    };
    attempt(toward_);
    for (const Vec3& axis : unit_axes<3>()) attempt(axis);
    for (int i = 0; i < 3; ++i) {
      const Vec3 edge = corners_[i + 1] - corners_[i];
      attempt({0, -edge.z, edge.y});
      attempt({edge.z, 0, -edge.x});
      attempt({-edge.y, edge.x, 0});
    }
    return best;
  }

  // The point of the three edges with the least sum of weighted squares of its coordinates.
  RimPoint closest_on_rim(Vec3 weights) const {
    RimPoint best;
    double least = infinity;
    for (int i = 0; i < 3; ++i) {
      const Vec3 edge = corners_[i + 1] - corners_[i];
      const Vec3 along = multiply(edge, weights);
      const double fraction = -dot(along, corners_[i]) / dot(along, edge);
      const Vec3 point = corners_[i] + edge * clamp(fraction, 0, 1);
      const double sum = dot(point, multiply(point, weights));
      if (sum >= least) continue;
      least = sum;
      best = {point, fraction > 0 && fraction < 1 ? edge : Vec3{}};
    }
    return best;
  }

  // The ellipsoid's gap to a point of the rim, unless more of the triangle is in front of that.
  std::optional<TriangleGap> if_separating(const RimPoint& rim, Vec3 outward) const {
    const Vec3 normal = unit_or(Vec3{} - reject(outward, unit_or(rim.edge, {})), {});
    const double level = dot(rim.point, normal);
    if (furthest_along(normal) > level + same_gap_roundings * rounding_) return std::nullopt;
    return TriangleGap{-level - norm(multiply(solid_.half, normal)), normal, rim.point};
  }

  const CenteredSolid& solid_;
  Vec3 corners_[4];  // The first one twice.
  Vec3 normal_;
  Vec3 toward_;  // The normal on the solid's side.
  double rounding_;
};

}  // namespace

std::optional<Separation<3>> separate_solid_and_triangle(const Convex<3>& solid, Vec3 offset,
                                                         const Triangle& triangle, Vec3 normal) {
  const CenteredSolid centered(solid);
  const Vec3 middle = centered.middle + offset;
  const Frame<3>& frame = solid.frame;
  const auto local = [&](Vec3 point) { return frame.direction_to_local(point - middle); };
  SolidAndTriangle pair(centered, {local(triangle.a), local(triangle.b), local(triangle.c)},
                        frame.direction_to_local(normal));
  if (!pair.has_sharp_normal()) return std::nullopt;
  std::optional<TriangleGap> found = centered.is_box ? pair.box_gap() : pair.ellipsoid_gap();
  if (!found && !centered.is_box && centered.half.x == centered.half.z) found = pair.spheroid_gap();
  if (!found) return std::nullopt;
  const Vec3 toward = frame.direction_to_world(found->normal);
  const Vec3 point = frame.direction_to_world(found->point) + middle;
  return Separation<3>{found->gap, toward, point + toward * found->gap, point};
}

}  // namespace surefoot::detail
