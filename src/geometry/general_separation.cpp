// The narrow phase for any two convex cores: GJK, then EPA if they overlap, then a sharper normal
// for flat faces and curved surfaces, and last the contact points.
#include "geometry/curved_solids.hpp"
#include "geometry/faces.hpp"
#include "geometry/minkowski.hpp"

namespace surefoot::detail {
namespace {

// Closer to the origin than this many rounding errors, GJK's direction is too imprecise, so EPA
// runs.
constexpr double unreliable_roundings = 1e6;

// For a curved core, GJK and EPA first run with these coarse tolerances, as fractions of its size.
constexpr double shortcut_fractions[] = {1e-2, 1e-5};

// A normal counts as right if it brings the cores within this many rounding errors of touching.
constexpr double proof_roundings = 4;

// The part of a curved core that lies furthest along `normal`, if that is a point or a line.
template <int D>
Convex<D> contact_part(const Convex<D>& convex, Vec<D> normal) {
  if (!convex.is_curved()) return convex;
  const auto flat =
      with_solid(convex, [&](auto solid) { return solid.flat_contact(convex, normal); });
  return flat ? *flat : convex_point(core_support(convex, normal));
}

// The contact point on b, found by moving the cores along the best normal until their supporting
// planes touch.
template <int D>
struct Witness {
  Vec<D> on_b;
  double miss;  // By how much the two then miss each other, as they do if the normal is wrong.
};

template <int D>
Witness<D> find_witness(const MinkowskiDifference<D>& difference) {
  const Vec<D> normal = difference.best_normal;
  const Convex<D> a =
      translated(contact_part(difference.a, -normal), normal * -difference.best_gap);
  const Convex<D> b = contact_part(difference.b, normal);
  MinkowskiDifference<D> touching(a, b, difference.rounding);
  const Simplex<D> found = gjk(touching);
  const bool only_a_is_known = a.core == Core::point && difference.b.core != Core::point;
  return {only_a_is_known ? a.points[0] : found.point(&SupportPoint<D>::on_b), norm(found.closest)};
}

template <int D>
Separation<D> separation_at(const MinkowskiDifference<D>& difference, Vec<D> on_b) {
  const Vec<D> normal = difference.best_normal;
  return {difference.best_gap, normal, on_b + normal * difference.best_gap, on_b};
}

// Replaces the normal by a flat face's exact one, if that is as good.
template <int D>
bool snap_to_face(MinkowskiDifference<D>& difference) {
  const Vec<D> of_b = nearest_face_normal(difference.b, difference.best_normal);
  if (of_b != Vec<D>{} && difference.prefer(of_b)) return true;
  const Vec<D> of_a = nearest_face_normal(difference.a, -difference.best_normal);
  return of_a != Vec<D>{} && difference.prefer(-of_a);
}

template <int D>
double rolling_radius(const Convex<D>& convex) {
  if (!convex.is_curved()) return 0;
  return with_solid(convex, [&](auto solid) { return solid.rolling_radius(convex.half_sizes()); });
}

// The fast path for curved cores: stops GJK and EPA early, and lets Newton's method finish. Returns
// nothing unless the result can be verified: the cores touch at that point, and overlap too little
// for another normal to separate them sooner.
template <int D>
[[gnu::noinline]] std::optional<Separation<D>> shortcut(const Convex<D>& a, const Convex<D>& b,
                                                        double rounding, double slack) {
  MinkowskiDifference<D> difference(a, b, rounding);
  difference.slack = slack;
  Simplex<D> near = gjk(difference);
  if (difference.best_gap < -slack) near = epa(difference, near);
  const auto proven = [&]() -> std::optional<Separation<D>> {
    if (difference.best_gap < -(rolling_radius(a) + rolling_radius(b))) return std::nullopt;
    const auto [on_b, miss] = find_witness(difference);
    if (miss > proof_roundings * rounding) return std::nullopt;
    return separation_at(difference, on_b);
  };
  if (snap_to_face(difference)) {
    if (const std::optional<Separation<D>> found = proven()) return found;
  }
  return refine_normal(difference, near) ? proven() : std::nullopt;
}

// Neither this nor `shortcut` is inlined, so that only one search is on the stack.
template <int D>
[[gnu::noinline]] Separation<D> full_search(const Convex<D>& a, const Convex<D>& b,
                                            double rounding) {
  const bool curved = a.is_curved() || b.is_curved();
  MinkowskiDifference<D> difference(a, b, rounding);
  Simplex<D> near = gjk(difference);
  const double distance = norm(near.closest);
  const bool apart = distance > unreliable_roundings * rounding ||
                     (distance > rounding && distance - difference.best_gap <= rounding);
  if (!apart) {
    const Simplex<D> surface = epa(difference, near);
    if (difference.best_gap < 0) near = surface;
  }
  const bool refined = curved && refine_normal(difference, near);
  const bool exact = snap_to_face(difference) || refined;
  // Across a huge face, the slightest tilt of the normal shortens the gap between the planes.
  if (apart && !exact) difference.best_gap = distance;
  const Vec<D> normal = difference.best_normal;
  // The points of GJK and EPA may belong to another normal that is just as good, and on a curved
  // surface they have only half the precision. Then they are found again.
  const Vec<D> between = near.point(&SupportPoint<D>::on_a) - near.point(&SupportPoint<D>::on_b);
  const bool fit = norm(between - normal * difference.best_gap) <= touching_roundings * rounding;
  return separation_at(difference, fit && !refined ? near.point(&SupportPoint<D>::on_b)
                                                   : find_witness(difference).on_b);
}

}  // namespace

template <int D>
Separation<D> general_separation(const Convex<D>& a, const Convex<D>& b, double rounding) {
  if (a.is_curved() || b.is_curved()) {
    const auto size = [](const Convex<D>& c) {
      return c.is_curved() ? largest(c.half_sizes()) : infinity;
    };
    for (const double fraction : shortcut_fractions) {
      if (const auto found = shortcut(a, b, rounding, fraction * min(size(a), size(b))))
        return *found;
    }
  }
  return full_search(a, b, rounding);
}

template Separation<2> general_separation(const Convex<2>&, const Convex<2>&, double);
template Separation<3> general_separation(const Convex<3>&, const Convex<3>&, double);

}  // namespace surefoot::detail
