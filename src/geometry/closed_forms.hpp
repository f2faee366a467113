// Closed-form distances for common pairs of cores, without their radii. Each returns nothing where
// it would be imprecise, and GJK then takes over. `rounding` is the rounding error of a gap.
#pragma once

#include "geometry/convex.hpp"

namespace surefoot::detail {

// Two points closer than this many rounding errors give no reliable direction.
inline constexpr double min_direction_roundings = 1e6;

template <int D>
std::optional<Separation<D>> separate_segments(const Convex<D>& a, const Convex<D>& b,
                                               double rounding);

template <int D>
std::optional<Separation<D>> separate_segment_and_box(const Convex<D>& segment,
                                                      const Convex<D>& box, double rounding);

// `normal` is `face_normal(triangle)`.
std::optional<Separation<3>> separate_segment_and_triangle(Vec3 p, Vec3 q, const Triangle& triangle,
                                                           Vec3 normal, double rounding);

template <int D>
Separation<D> separate_aligned_boxes(const Box<D>& a, const Box<D>& b);

}  // namespace surefoot::detail
