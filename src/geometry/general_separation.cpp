// Any two convex cores: search, sharpen the normal, then find the points.
#include "geometry/curved_solids.hpp"
#include "geometry/difference.hpp"
#include "geometry/faces.hpp"

namespace surefoot::detail {
namespace {

// Within this many roundings of the origin, the direction to it has lost too many digits.
constexpr double blind_roundings = 1e6;

// The slacks that are tried first for a curved core, as shares of its size.
constexpr double shortcut_shares[] = {1e-2, 1e-5};

// Two cores that miss each other by this many roundings do meet.
constexpr double proof_roundings = 4;

// The part of a curved core that lies furthest along `normal`, if that is a point or a line.
template <int D>
Convex<D> contact_part(const Convex<D>& convex, Vec<D> normal) {
  if (!convex.is_curved()) return convex;
  const auto flat =
      with_solid(convex, [&](auto solid) { return solid.flat_contact(convex, normal); });
  return flat ? *flat : convex_point(core_support(convex, normal));
}

// The point on b for the best normal, found by moving the two along it until their planes touch.
template <int D>
struct Meeting {
  Vec<D> on_b;
  double miss;  // By how much the two then miss each other, as they do if the normal is wrong.
};

template <int D>
Meeting<D> meeting_of(const Difference<D>& difference) {
  const Vec<D> normal = difference.best_normal;
  const Convex<D> a =
      translated(contact_part(difference.a, -normal), normal * -difference.best_gap);
  const Convex<D> b = contact_part(difference.b, normal);
  Difference<D> touching(a, b, difference.rounding);
  const Simplex<D> found = approach_origin(touching);
  const bool only_a_is_known = a.core == Core::point && difference.b.core != Core::point;
  return {only_a_is_known ? a.points[0] : found.point(&Corner<D>::on_b), norm(found.closest)};
}

template <int D>
Separation<D> separation_at(const Difference<D>& difference, Vec<D> on_b) {
  const Vec<D> normal = difference.best_normal;
  return {difference.best_gap, normal, on_b + normal * difference.best_gap, on_b};
}

// Flat faces get their own normals, to the last digit.
template <int D>
bool snap_to_face(Difference<D>& difference) {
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

// Stops the searches early and leaves the rest to formulas. Gives nothing unless the result proves
// to be right: the cores meet there, and overlap too little for another way out to be shorter.
template <int D>
std::optional<Separation<D>> shortcut(const Convex<D>& a, const Convex<D>& b, double rounding,
                                      double slack) {
  Difference<D> difference(a, b, rounding);
  difference.slack = slack;
  Simplex<D> near = approach_origin(difference);
  if (difference.best_gap < -slack) near = expand_to_surface(difference, near);
  const auto proven = [&]() -> std::optional<Separation<D>> {
    if (difference.best_gap < -(rolling_radius(a) + rolling_radius(b))) return std::nullopt;
    const auto [on_b, miss] = meeting_of(difference);
    if (miss > proof_roundings * rounding) return std::nullopt;
    return separation_at(difference, on_b);
  };
  if (snap_to_face(difference)) {
    if (const std::optional<Separation<D>> found = proven()) return found;
  }
  return polish_normal(difference, near) ? proven() : std::nullopt;
}

}  // namespace

template <int D>
Separation<D> general_separation(const Convex<D>& a, const Convex<D>& b, double rounding) {
  const bool curved = a.is_curved() || b.is_curved();
  if (curved) {
    const auto size = [](const Convex<D>& c) {
      return c.is_curved() ? largest(c.half_sizes()) : infinity;
    };
    for (const double share : shortcut_shares) {
      if (const auto found = shortcut(a, b, rounding, share * min(size(a), size(b)))) return *found;
    }
  }
  Difference<D> difference(a, b, rounding);
  Simplex<D> near = approach_origin(difference);
  const double distance = norm(near.closest);
  const bool apart = distance > blind_roundings * rounding ||
                     (distance > rounding && distance - difference.best_gap <= rounding);
  if (!apart) {
    const Simplex<D> surface = expand_to_surface(difference, near);
    if (difference.best_gap < 0) near = surface;
  }
  const bool polished = curved && polish_normal(difference, near);
  const bool exact = snap_to_face(difference) || polished;
  // Across a huge face, the slightest tilt of the normal shortens the gap between the planes.
  if (apart && !exact) difference.best_gap = distance;
  const Vec<D> normal = difference.best_normal;
  // The searches' own points may belong to another way out that is as short, and on a curved
  // surface they have only half their digits.
  const Vec<D> between = near.point(&Corner<D>::on_a) - near.point(&Corner<D>::on_b);
  const bool fit = norm(between - normal * difference.best_gap) <= touching_roundings * rounding;
  return separation_at(
      difference, fit && !polished ? near.point(&Corner<D>::on_b) : meeting_of(difference).on_b);
}

template Separation<2> general_separation(const Convex<2>&, const Convex<2>&, double);
template Separation<3> general_separation(const Convex<3>&, const Convex<3>&, double);

}  // namespace surefoot::detail
