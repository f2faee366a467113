#include "geometry/faces.hpp"

#include "geometry/curved_solids.hpp"
#include "geometry/hull.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {
namespace {

template <int D>
Vec<D> facing(Vec<D> normal, Vec<D> direction) {
  return dot(normal, direction) < 0 ? -normal : normal;
}

template <int D>
HullFace<D> as_face(const Plane<D>& plane) {
  return {plane.normal, plane.offset, plane.normal};
}

// Calls `visit(face)` for the flat faces of a box, a hull or a curved solid, in its own space.
template <int D, class Visit>
void for_each_face(const Convex<D>& convex, const Visit& visit) {
  if (convex.core == Core::hull) {
    for (const HullFace<D>& face : convex.hull->faces) visit(face);
    return;
  }
  if (convex.is_curved()) {
    return with_solid(convex, [&](auto solid) {
      solid.for_each_face(convex.half_sizes(),
                          [&](const Plane<D>& plane) { visit(as_face(plane)); });
    });
  }
  for (int i = 0; i < D; ++i) {
    Vec<D> normal;
    normal[i] = 1;
    visit(as_face<D>({normal, convex.local_box().max[i]}));
    normal[i] = -1;
    visit(as_face<D>({normal, -convex.local_box().min[i]}));
  }
}

// How far below the highest face's plane a point may be, and still count as on another face.
template <int D>
double reach_of_faces(const Convex<D>& convex, const Box<D>& box) {
  return touching_tolerance(longest_side(box), magnitude(box) + largest(abs(convex.frame.origin)));
}

template <int D>
Vec<D> box_surface_normal(const Convex<D>& convex, Vec<D> point, Vec<D> direction) {
  const Box<D> box = convex.local_box();
  const Vec<D> above = point - box.max;
  const Vec<D> below = box.min - point;
  const double lowest = largest(max(above, below)) - reach_of_faces(convex, box);
  Vec<D> best = direction;
  double best_cosine = -infinity;
  const auto consider = [&](int axis, double sign, double height) {
    if (height < lowest || sign * direction[axis] <= best_cosine) return;
    best = {};
    best[axis] = sign;
    best_cosine = sign * direction[axis];
  };
  for (int axis = 0; axis < D; ++axis) {
    consider(axis, 1, above[axis]);
    consider(axis, -1, below[axis]);
  }
  return best;
}

template <int D>
Vec<D> local_surface_normal(const Convex<D>& convex, Vec<D> point, Vec<D> direction) {
  if (convex.core == Core::box) return box_surface_normal(convex, point, direction);
  const Vec<D> half = convex.half_sizes();
  const auto tangent_plane = [&](auto solid) {
    return solid.tangent_plane(half, point, direction);
  };
  if (is_smooth(convex)) return with_solid(convex, tangent_plane).normal;
  const auto for_each_surface = [&](const auto& visit) {
    for_each_face(convex, visit);
    if (convex.is_curved()) visit(as_face(with_solid(convex, tangent_plane)));
  };
  const auto height = [&](const HullFace<D>& face) {
    return dot(face.normal, point) - face.offset;
  };
  double highest = -infinity;
  for_each_surface([&](const HullFace<D>& face) { highest = max(highest, height(face)); });

  const double reach =
      reach_of_faces(convex, convex.core == Core::hull ? convex.hull->bounds : Box<D>{-half, half});
  Vec<D> best = direction;
  double best_cosine = -infinity;
  for_each_surface([&](const HullFace<D>& face) {
    const double cosine = dot(face.surface_normal, direction);
    if (height(face) < highest - reach || cosine <= best_cosine) return;
    best = face.surface_normal;
    best_cosine = cosine;
  });
  return best;
}

}  // namespace

template <int D>
Vec<D> nearest_face_normal(const Convex<D>& convex, Vec<D> direction) {
  const auto& [a, b, c] = convex.points;
  if constexpr (D == 2) {
    if (convex.core == Core::segment) return facing(unit_or(perpendicular(b - a), {}), direction);
  } else {
    if (convex.core == Core::triangle) return facing(face_normal({a, b, c}), direction);
  }
  if (convex.is_corners() || is_smooth(convex)) return {};
  const Vec<D> local = convex.frame.direction_to_local(direction);
  Vec<D> best;
  double least = infinity;
  for_each_face(convex, [&](const HullFace<D>& face) {
    const double off = norm_squared(face.normal - local);
    best = off < least ? face.normal : best;
    least = min(least, off);
  });
  return convex.frame.direction_to_world(best);
}

template <int D>
Vec<D> surface_normal(const Convex<D>& convex, Vec<D> point, Vec<D> direction) {
  if (!convex.is_corners()) {
    const Frame<D>& frame = convex.frame;
    return frame.direction_to_world(
        local_surface_normal(convex, frame.to_local(point), frame.direction_to_local(direction)));
  }
  if (convex.radius == 0) {
    const Vec<D> normal = nearest_face_normal(convex, direction);
    return normal == Vec<D>{} ? direction : normal;
  }
  const Vec<D> from_end = point - convex.points[0];
  const auto pair =
      closest_on_segments(from_end, from_end, {}, convex.points[1] - convex.points[0]);
  return unit_or(from_end - pair.on_second, direction);
}

template <int D>
double thickness(const Convex<D>& convex) {
  if (convex.is_corners()) return 2 * convex.radius;
  if (convex.core == Core::hull) return convex.hull->thickness;
  if (convex.core == Core::box) return thinnest_side(convex.local_box());
  return 2 * smallest(convex.half_sizes());
}

template Vec2 nearest_face_normal(const Convex<2>&, Vec2);
template Vec3 nearest_face_normal(const Convex<3>&, Vec3);
template Vec2 surface_normal(const Convex<2>&, Vec2, Vec2);
template Vec3 surface_normal(const Convex<3>&, Vec3, Vec3);
template double thickness(const Convex<2>&);
template double thickness(const Convex<3>&);

}  // namespace surefoot::detail
