#include "geometry/curved_solids.hpp"
#include "geometry/faces.hpp"
#include "geometry/hull.hpp"
#include "geometry/impact.hpp"
#include "geometry/ray_triangle.hpp"

namespace surefoot::detail {
namespace {

template <int D>
RayInterval<D> through_capsule(const Ray<D>& ray, const Convex<D>& capsule) {
  const auto through_end = [&](int end) {
    RayInterval<D> interval;
    interval.within_ball(ray.origin - capsule.points[end], ray.direction, capsule.radius);
    return interval;
  };
  RayInterval<D> first = through_end(0);
  const Vec<D> shaft = capsule.points[1] - capsule.points[0];
  const Vec<D> axis = unit_or(shaft, {});
  if (axis == Vec<D>{}) return first;
  RayInterval<D> side = through_cylinder(ray.origin - capsule.points[0], ray.direction, axis, 0,
                                         dot(shaft, axis), capsule.radius);
  // A ray can enter a flat end of the shaft first only at its rim, where the side's normal is the
  // right one.
  if (side.normal == axis || side.normal == -axis) {
    side.normal = reject(ray.origin - capsule.points[0] + ray.direction * side.enter, axis);
  }
  for (const RayInterval<D>& part : {through_end(1), side}) {
    if (part.is_ahead() && (!first.is_ahead() || part.enter < first.enter)) first = part;
  }
  return first;
}

// For a triangle, or an edge in 2D.
template <int D>
RayInterval<D> through_flat_piece(const Ray<D>& ray, const Convex<D>& flat) {
  double distance = infinity;
  if constexpr (D == 2) {
    distance = distance_to_edge(ray.origin, ray.direction, flat.points[0], flat.points[1]);
  } else {
    const auto& [a, b, c] = flat.points;
    distance = WatertightRay(ray.origin, ray.direction).distance_to(a, b, c, false);
  }
  if (distance == infinity) return {0, -infinity};
  const Vec<D> normal = nearest_face_normal(flat, -ray.direction);
  return {distance, distance, dot(normal, ray.direction) < 0 ? normal : Vec<D>{}};
}

template <int D>
RayInterval<D> through_solid(Vec<D> start, Vec<D> direction, const Convex<D>& solid) {
  constexpr std::array<Vec<D>, D> axes = unit_axes<D>();
  if (solid.is_curved()) {
    return with_solid(solid, [&](auto curved) {
      return curved.intersect_ray(solid.half_sizes(), start, direction);
    });
  }
  RayInterval<D> interval;
  if (solid.core == Core::box) {
    for (int i = 0; i < D; ++i) {
      interval.between_planes(start[i], direction[i], solid.points[0][i], solid.points[1][i],
                              axes[i]);
    }
  } else {
    for (const HullFace<D>& face : solid.hull->faces) {
      interval.below_plane(dot(face.normal, start) - face.offset, dot(face.normal, direction),
                           face.normal);
      if (!interval.is_ahead()) break;
    }
  }
  return interval;
}

}  // namespace

template <int D>
std::optional<Impact<D>> cast_ray(const Ray<D>& ray, const Convex<D>& target) {
  const Frame<D>& frame = target.frame;
  const bool is_flat =
      target.core == (D == 2 ? Core::segment : Core::triangle) && target.radius == 0;
  const RayInterval<D> interval =
      is_flat               ? through_flat_piece(ray, target)
      : target.is_capsule() ? through_capsule(ray, target)
                            : through_solid(frame.to_local(ray.origin),
                                            frame.direction_to_local(ray.direction), target);
  if (!interval.is_ahead() || interval.enter > ray.max_distance) return std::nullopt;
  if (interval.enter < 0) {
    const Separation<D> way_out = separation(convex_point(ray.origin), target);
    return Impact<D>{0, max(0, -way_out.gap), way_out.normal, ray.origin};
  }
  const double size = norm(interval.normal);
  const Vec<D> normal =
      size > 1e-150 ? frame.direction_to_world(interval.normal / size) : -ray.direction;
  return Impact<D>{abs(interval.enter), 0, normal, ray.origin + ray.direction * interval.enter};
}

template std::optional<Impact<2>> cast_ray(const Ray2&, const Convex<2>&);
template std::optional<Impact<3>> cast_ray(const Ray3&, const Convex<3>&);

}  // namespace surefoot::detail
