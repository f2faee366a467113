// The entry to the narrow phase: uses a closed form if the pair has one, and otherwise GJK and EPA.
#include "geometry/closed_forms.hpp"
#include "geometry/hull.hpp"
#include "geometry/minkowski.hpp"

namespace surefoot::detail {
namespace {

// At least the largest number that goes into a support point of the core.
template <int D>
double largest_number(const Convex<D>& convex) {
  const auto& [a, b, c] = convex.points;
  if (convex.is_corners()) return largest(max(max(abs(a), abs(b)), abs(c)));
  const double local =
      convex.core == Core::hull ? magnitude(convex.hull->bounds) : largest(max(abs(a), abs(b)));
  return local + largest(abs(convex.frame.origin));
}

template <int D>
std::optional<Separation<D>> closed_form(const Convex<D>& a, const Convex<D>& b, double rounding) {
  if (!a.is_capsule()) return std::nullopt;
  if (b.is_capsule()) return separate_segments(a, b, rounding);
  if (b.core == Core::box) return separate_segment_and_box(a, b, rounding);
  if constexpr (D == 3) {
    if (b.core == Core::hull) return separate_segment_and_hull(a, b, rounding);
    if (const std::optional<Triangle> triangle = as_triangle(b)) {
      return separate_segment_and_triangle(a.points[0], a.points[1], *triangle,
                                           face_normal(*triangle), rounding);
    }
  }
  return std::nullopt;
}

}  // namespace

template <int D>
Separation<D> separation(const Convex<D>& a, const Convex<D>& b) {
  if (a.is_aligned_box() && b.is_aligned_box()) {
    return separate_aligned_boxes(a.local_box(), b.local_box());
  }
  if (b.is_capsule() && !a.is_capsule()) return reversed(separation(b, a));
  // Works relative to the pair, so that being far from the origin costs no precision.
  const Vec<D> anchor = middle_of(a);
  const Convex<D> near_a = translated(a, -anchor);
  const Convex<D> near_b = translated(b, -anchor);
  const double rounding = rounding_share * (largest_number(near_a) + largest_number(near_b));
  const std::optional<Separation<D>> quick = closed_form(near_a, near_b, rounding);
  const Separation<D> cores = quick ? *quick : general_separation(near_a, near_b, rounding);
  return {cores.gap - (a.radius + b.radius), cores.normal,
          cores.point_a - cores.normal * a.radius + anchor,
          cores.point_b + cores.normal * b.radius + anchor};
}

template Separation<2> separation(const Convex<2>&, const Convex<2>&);
template Separation<3> separation(const Convex<3>&, const Convex<3>&);

}  // namespace surefoot::detail
