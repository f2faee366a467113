// The public queries that need no world. They check their arguments, and put the convex shape
// first.
#include <surefoot/collide.hpp>

#include "base/float_env.hpp"
#include "geometry/exact.hpp"
#include "geometry/tolerance.hpp"
#include "shapes/query_checks.hpp"
#include "shapes/shape_queries.hpp"

namespace surefoot {
namespace detail {
namespace {

template <int D>
Error check_pair(const Shape<D>& a, const Shape<D>& b, Tolerance tolerance) {
  if (a.error()) return a.error();
  if (b.error()) return b.error();
  if (!a.is_convex() && !b.is_convex()) {
    return {ErrorCode::unsupported, "one of the two shapes must be convex"};
  }
  if (tolerance && !(*tolerance >= 0 && *tolerance <= max_coordinate)) {
    return invalid("a tolerance must be from 0 to 1e12");
  }
  return {};
}

// Two shapes that `check_pair` has passed.
template <int D>
struct Pair {
  Pair(const Shape<D>& a, const Shape<D>& b)
      : swapped(!a.is_convex()), convex(*as_convex(swapped ? b : a, {})), other(swapped ? a : b) {}

  double default_tolerance() const { return touching_tolerance(bounds(convex), bounds(other, {})); }

  bool swapped;
  Convex<D> convex;
  const Shape<D>& other;
};

Relation relation_of(double gap, double tolerance) {
  if (gap > tolerance) return Relation::separate;
  return gap < -tolerance ? Relation::overlapping : Relation::touching;
}

// With `Search::any`, touching may stand for overlapping.
template <int D>
Result<Relation> relate_shapes(const Shape<D>& a, const Shape<D>& b, Tolerance tolerance,
                               Search search) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_pair(a, b, tolerance)) return error;
  const Pair<D> pair(a, b);
  const double reach = tolerance ? *tolerance : pair.default_tolerance();
  if (const std::optional<Convex<D>> other = as_convex(pair.other, {})) {
    const std::optional<double> sign =
        reach == 0 ? exact_gap_sign(pair.convex, *other) : std::nullopt;
    return relation_of(sign ? *sign : separation(pair.convex, *other).gap, reach);
  }
  const std::optional<Hit<D>> hit = nearest(pair.convex, pair.other, {}, reach, search);
  return hit ? relation_of(hit->distance, reach) : Relation::separate;
}

template <int D>
Answer overlap_shapes(const Shape<D>& a, const Shape<D>& b, Tolerance tolerance) {
  const Result<Relation> relation = relate_shapes(a, b, tolerance, Search::any);
  if (!relation) return relation.error();
  return *relation != Relation::separate;
}

template <int D>
Found<Proximity<D>> proximity(const Shape<D>& a, const Shape<D>& b, double max_gap) {
  const Pair<D> pair(a, b);
  const std::optional<Hit<D>> hit = nearest(pair.convex, pair.other, {}, max_gap, Search::closest);
  if (!hit) return {};
  Separation<D> found = {hit->distance, hit->normal, hit->point + hit->normal * hit->distance,
                         hit->point};
  if (pair.swapped) found = reversed(found);
  return Proximity<D>{max(0, found.gap), max(0, -found.gap), found.normal,   found.point_a,
                      found.point_b,     hit->part,          hit->primitive, hit->material};
}

template <int D>
Found<Proximity<D>> closest_points_of(const Shape<D>& a, const Shape<D>& b) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_pair(a, b, {})) return error;
  return proximity(a, b, unlimited);
}

template <int D>
Found<Proximity<D>> penetration_of(const Shape<D>& a, const Shape<D>& b, Tolerance tolerance) {
  const DefaultFloatEnv float_env;
  // Asking `overlap` makes the two agree, also where it is exact.
  const Answer meet = overlap_shapes(a, b, tolerance);
  if (meet.error()) return meet.error();
  return meet ? proximity(a, b, unlimited) : Found<Proximity<D>>{};
}

template <int D>
Found<Hit<D>> sweep_shape(const Shape<D>& mover, Vec<D> displacement, const Shape<D>& target) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_pair(mover, target, {})) return error;
  if (const Error error = check_displacement(displacement)) return error;
  const Pair<D> pair(mover, target);
  const Vec<D> direction = normalized(displacement);
  const double distance = length(displacement);
  std::optional<Hit<D>> hit = sweep(pair.convex, pair.swapped ? -direction : direction, distance,
                                    pair.other, {}, Search::closest);
  if (!hit) return {};
  hit->fraction = fraction_of(hit->distance, distance);
  if (!pair.swapped) return *hit;
  // The convex target was swept against the mover instead, so reverse the hit.
  hit->normal = Vec<D>{} - hit->normal;
  hit->point += direction * hit->distance;
  if (hit->started_inside) {
    hit->point += hit->normal * dot(support(pair.convex, hit->normal) - hit->point, hit->normal);
  }
  hit->surface_normal = surface_normal(pair.convex, hit->point, hit->normal);
  return *hit;
}

template <int D>
Found<Hit<D>> cast_ray_at(const Ray<D>& given, const Shape<D>& shape) {
  const DefaultFloatEnv float_env;
  if (shape.error()) return shape.error();
  const Result<Ray<D>> ray = checked(given);
  if (!ray) return ray.error();
  std::optional<Hit<D>> hit = cast_ray(*ray, shape, {}, Search::closest);
  if (!hit) return {};
  hit->fraction = fraction_of(hit->distance, ray->max_distance);
  return *hit;
}

}  // namespace
}  // namespace detail

Answer overlap(const Shape2& a, const Shape2& b, Tolerance tolerance) {
  return detail::overlap_shapes(a, b, tolerance);
}

Answer overlap(const Shape3& a, const Shape3& b, Tolerance tolerance) {
  return detail::overlap_shapes(a, b, tolerance);
}

Result<Relation> relate(const Shape2& a, const Shape2& b, Tolerance tolerance) {
  return detail::relate_shapes(a, b, tolerance, detail::Search::closest);
}

Result<Relation> relate(const Shape3& a, const Shape3& b, Tolerance tolerance) {
  return detail::relate_shapes(a, b, tolerance, detail::Search::closest);
}

Result<Relation> relate(Vec2 point, const Shape2& shape, Tolerance tolerance) {
  return relate(Ball<2>{point, 0}, shape, tolerance);
}

Result<Relation> relate(Vec3 point, const Shape3& shape, Tolerance tolerance) {
  return relate(Ball<3>{point, 0}, shape, tolerance);
}

Found<Proximity2> closest_points(const Shape2& a, const Shape2& b) {
  return detail::closest_points_of(a, b);
}

Found<Proximity3> closest_points(const Shape3& a, const Shape3& b) {
  return detail::closest_points_of(a, b);
}

Found<Proximity2> penetration(const Shape2& a, const Shape2& b, Tolerance tolerance) {
  return detail::penetration_of(a, b, tolerance);
}

Found<Proximity3> penetration(const Shape3& a, const Shape3& b, Tolerance tolerance) {
  return detail::penetration_of(a, b, tolerance);
}

Found<Hit2> sweep(const Shape2& mover, Vec2 displacement, const Shape2& target) {
  return detail::sweep_shape(mover, displacement, target);
}

Found<Hit3> sweep(const Shape3& mover, Vec3 displacement, const Shape3& target) {
  return detail::sweep_shape(mover, displacement, target);
}

Found<Hit2> cast_ray(const Ray2& ray, const Shape2& shape) {
  return detail::cast_ray_at(ray, shape);
}

Found<Hit3> cast_ray(const Ray3& ray, const Shape3& shape) {
  return detail::cast_ray_at(ray, shape);
}

}  // namespace surefoot
