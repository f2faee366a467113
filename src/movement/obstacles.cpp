#include "movement/obstacles.hpp"

namespace surefoot::detail {
namespace {

Gap gap_between(const Figure& figure, Vec3 at, const Convex<3>& obstacle) {
  const Capsule3& capsule = figure.capsule;
  const Separation<3> found = separation(
      figure.solid != nullptr ? translated(*figure.solid, at)
                              : convex_capsule(capsule.a + at, capsule.b + at, capsule.radius),
      obstacle);
  return {found.gap, found.normal, found.point_b};
}

}  // namespace

Gap TriangleObstacle::gap_to_solid(const Figure& figure, Vec3 at) const {
  return gap_between(figure, at, convex_triangle(near_.triangle));
}

// A surface goes on past each of its triangles, so the way out is through the face, not an edge.
Gap TriangleObstacle::gap_if_pierced(const Figure& figure, Vec3 at,
                                     const SegmentTriangle& closest) const {
  if (normal_ == Vec3{}) return gap_to_solid(figure, at);
  const double a = dot(figure.capsule.a + at - near_.triangle.a, normal_);
  const double b = dot(figure.capsule.b + at - near_.triangle.a, normal_);
  const bool by_front = a + b >= 0;
  const double behind = by_front ? -min(a, b) : max(a, b);
  return {-figure.capsule.radius - behind, by_front ? normal_ : -normal_, closest.on_triangle};
}

Gap SolidObstacle::gap(const Figure& figure, Vec3 at) const {
  return gap_between(figure, at, convex);
}

Vec3 SolidObstacle::surface_normal(const Gap& gap) const {
  return detail::surface_normal(convex, gap.point, gap.normal);
}

}  // namespace surefoot::detail
