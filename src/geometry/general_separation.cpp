// Any two convex cores: search, sharpen the normal, then find the points.
#include "geometry/difference.hpp"
#include "geometry/faces.hpp"

namespace surefoot::detail {
namespace {

// Within this many roundings of the origin, the direction to it has lost too many digits.
constexpr double blind_roundings = 1e6;

// A normal this close to a cylinder's axis, or to square with it, meets its end or its side.
constexpr double flush_sine = 1e-9;

// The part of a curved core that lies furthest along `normal`, if that is a point or a line.
template <int D>
Convex<D> contact_part(const Convex<D>& convex, Vec<D> normal) {
  if (!convex.is_curved()) return convex;
  if (convex.core == Core::cylinder) {
    const Vec<D> axis = convex.frame.axes[1];
    const Vec<D> across = reject(normal, axis);
    if (norm(across) <= flush_sine) return convex;
    if (abs(dot(normal, axis)) <= flush_sine) {
      const Vec<D> side = convex.frame.origin + unit_or(across, {}) * convex.half_sizes().x;
      const Vec<D> half = axis * convex.half_sizes().y;
      return convex_capsule(side - half, side + half, 0);
    }
  }
  return convex_point(core_support(convex, normal));
}

// Finds the point anew from the normal, by moving the two until they touch.
template <int D>
Vec<D> point_from_normal(const Difference<D>& difference) {
  const Vec<D> normal = difference.best_normal;
  const Convex<D> a =
      translated(contact_part(difference.a, -normal), normal * -difference.best_gap);
  const Convex<D> b = contact_part(difference.b, normal);
  if (difference.b.core == Core::point) return b.points[0];
  if (a.core == Core::point) return a.points[0];
  if (b.core == Core::point) return b.points[0];
  Difference<D> touching(a, b, difference.rounding);
  return approach_origin(touching).point(&Corner<D>::on_b);
}

// Flat faces get their own normals, to the last digit.
template <int D>
bool snap_to_face(Difference<D>& difference) {
  const Vec<D> of_b = nearest_face_normal(difference.b, difference.best_normal);
  if (of_b != Vec<D>{} && difference.prefer(of_b)) return true;
  const Vec<D> of_a = nearest_face_normal(difference.a, -difference.best_normal);
  return of_a != Vec<D>{} && difference.prefer(-of_a);
}

}  // namespace

template <int D>
Separation<D> general_separation(const Convex<D>& a, const Convex<D>& b, double rounding) {
  Difference<D> difference(a, b, rounding);
  Simplex<D> near = approach_origin(difference);
  const double distance = norm(near.closest);
  const bool apart = distance > blind_roundings * rounding ||
                     (distance > rounding && distance - difference.best_gap <= rounding);
  if (!apart) {
    const Simplex<D> surface = expand_to_surface(difference, near);
    if (difference.best_gap < 0) near = surface;
  }
  const bool curved = a.is_curved() || b.is_curved();
  const bool polished = curved && polish_normal(difference, near);
  const bool exact = snap_to_face(difference) || polished;
  // Across a huge face, the slightest tilt of the normal shortens the gap between the planes.
  if (apart && !exact) difference.best_gap = distance;
  const Vec<D> normal = difference.best_normal;
  // The searches' own points may belong to another way out that is as short, and on a curved
  // surface they have only half their digits.
  const Vec<D> between = near.point(&Corner<D>::on_a) - near.point(&Corner<D>::on_b);
  const bool fit = norm(between - normal * difference.best_gap) <= touching_roundings * rounding;
  const Vec<D> on_b =
      fit && !polished ? near.point(&Corner<D>::on_b) : point_from_normal(difference);
  return {difference.best_gap, normal, on_b + normal * difference.best_gap, on_b};
}

template Separation<2> general_separation(const Convex<2>&, const Convex<2>&, double);
template Separation<3> general_separation(const Convex<3>&, const Convex<3>&, double);

}  // namespace surefoot::detail
