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
  if constexpr (D == 3) {
    if (b.core == Core::hull) return separate_segment_and_hull(a, b, rounding);
    if (const std::optional<Triangle> triangle = as_triangle(b)) {
      return separate_segment_and_triangle(a.points[0], a.points[1], *triangle,
                                           face_normal(*triangle), rounding);
    }
  }
  return std::nullopt;
}

// As `separation` works for other pairs, but with no copies of the solids: this pair is what a
// character stands on and walks into. The result is relative to `anchor`.
template <int D>
std::optional<Separation<D>> capsule_and_box(const Convex<D>& capsule, const Convex<D>& box,
                                             Vec<D> anchor) {
  const Vec<D> a = capsule.points[0] - anchor;
  const Vec<D> b = capsule.points[1] - anchor;
  Frame<D> frame = box.frame;
  Box<D> local = box.local_box();
  if (frame.rotated) {
    frame.origin -= anchor;
  } else {
    local = translated(local, -anchor);
  }
  const double numbers =
      largest(max(abs(a), abs(b))) + (magnitude(local) + largest(abs(frame.origin)));
  return separate_segment_and_box(a, b, capsule.core == Core::point, frame, local,
                                  rounding_share * numbers);
}

// The separation of two solids from that of their cores, which is relative to `anchor`.
template <int D>
Separation<D> with_radii(const Separation<D>& cores, const Convex<D>& a, const Convex<D>& b,
                         Vec<D> anchor) {
  return {cores.gap - (a.radius + b.radius), cores.normal,
          cores.point_a - cores.normal * a.radius + anchor,
          cores.point_b + cores.normal * b.radius + anchor};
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
  if (a.is_capsule() && b.core == Core::box) {
    if (const auto cores = capsule_and_box(a, b, anchor)) return with_radii(*cores, a, b, anchor);
  }
  const Convex<D> near_a = translated(a, -anchor);
  const Convex<D> near_b = translated(b, -anchor);
  const double rounding = rounding_share * (largest_number(near_a) + largest_number(near_b));
  const std::optional<Separation<D>> quick = closed_form(near_a, near_b, rounding);
  return with_radii(quick ? *quick : general_separation(near_a, near_b, rounding), a, b, anchor);
}

template Separation<2> separation(const Convex<2>&, const Convex<2>&);
template Separation<3> separation(const Convex<3>&, const Convex<3>&);

}  // namespace surefoot::detail
