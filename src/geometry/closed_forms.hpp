// Closed-form distances for common pairs of cores, without their radii. Each returns nothing where
// it would be imprecise, and GJK then takes over. `rounding` is the rounding error of a gap.
#pragma once

#include "geometry/convex.hpp"

namespace surefoot::detail {

// Two points closer than this many rounding errors give no reliable direction.
inline constexpr double min_direction_roundings = 1e6;

// Two gaps that agree within this many rounding errors are the same.
inline constexpr double same_gap_roundings = 4;

// If `apart` is perpendicular to `line` but for rounding, makes it exactly so. On a long line, that
// small tilt would be a large error in the gap.
template <int D>
Vec<D> made_perpendicular(Vec<D> apart, Vec<D> line, double rounding) {
  const double along = dot(apart, line);
  const double size_squared = norm_squared(line);
  if (square(along) >= square(rounding) * size_squared) return apart;
  return apart - line * (along / size_squared);
}

// The fraction of the way from `p` to `q` that is closest to the box.
template <int D>
double closest_fraction(Vec<D> p, Vec<D> q, const Box<D>& box);

template <int D>
std::optional<Separation<D>> separate_segments(const Convex<D>& a, const Convex<D>& b,
                                               double rounding);

// The box is `local` in `frame`.
template <int D>
std::optional<Separation<D>> separate_segment_and_box(Vec<D> a, Vec<D> b, bool is_point,
                                                      const Frame<D>& frame, const Box<D>& local,
                                                      double rounding);

// Returns nothing for a segment that reaches into the hull.
std::optional<Separation<3>> separate_segment_and_hull(const Convex<3>& segment,
                                                       const Convex<3>& convex, double rounding);

// `normal` is `face_normal(triangle)`.
std::optional<Separation<3>> separate_segment_and_triangle(Vec3 p, Vec3 q, const Triangle& triangle,
                                                           Vec3 normal, double rounding);

template <int D>
Separation<D> separate_aligned_boxes(const Box<D>& a, const Box<D>& b);

}  // namespace surefoot::detail
