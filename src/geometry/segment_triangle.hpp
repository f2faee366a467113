// The closest points of a segment and a triangle, which is most of what a capsule needs.
#pragma once

#include "math/vector.hpp"

namespace surefoot::detail {

struct Triangle {
  Vec3 a, b, c;
};

inline Box3 bounds(const Triangle& t) { return {min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c)}; }

// The unit normal of the side from which the corners run counter-clockwise. It is zero if the
// triangle is so thin that rounding would choose the direction; such a one is only its edges.
inline Vec3 face_normal(const Triangle& t) {
  const Vec3 ab = t.b - t.a;
  const Vec3 ac = t.c - t.a;
  const Vec3 normal = cross(ab, ac);
  const double size_squared = norm_squared(normal);
  constexpr double least_sine = 1e-10;
  if (size_squared <= square(least_sine) * norm_squared(ab) * norm_squared(ac)) return {};
  return normal * (1 / sqrt(size_squared));
}

template <int D>
struct ClosestPoints {
  Vec<D> on_first, on_second;
};

// For the segments from `p` to `q` and from `a` to `b`. Either may be a point.
template <int D>
ClosestPoints<D> closest_on_segments(Vec<D> p, Vec<D> q, Vec<D> a, Vec<D> b) {
  const Vec<D> u = q - p;
  const Vec<D> v = b - a;
  const Vec<D> w = p - a;
  const double uu = dot(u, u);
  const double vv = dot(v, v);
  const double uv = dot(u, v);
  const double uw = dot(u, w);
  const double vw = dot(v, w);
  const auto share = [](double over, double under) {
    return under > 0 ? clamp(over / under, 0, 1) : 0;
  };
  // For parallel segments any first guess will do: the two projections that follow mend it.
  const double guess = share(uv * vw - vv * uw, uu * vv - uv * uv);
  const double t = share(uv * guess + vw, vv);
  const double s = share(uv * t - uw, uu);
  return {p + u * s, a + v * t};
}

struct SegmentTriangle {
  Vec3 on_segment, on_triangle;
  double distance = 0;
  // Unit, from the triangle toward the segment. Zero where they cross.
  Vec3 direction;
  // The closest point lies within the face, so that `direction` is the face's normal.
  bool on_face = false;
};

// `normal` is `face_normal(triangle)`.
inline SegmentTriangle closest_on_segment_and_triangle(Vec3 p, Vec3 q, const Triangle& triangle,
                                                       Vec3 normal) {
  const Vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
  double p_outside[3];
  double q_outside[3];
  for (int i = 0; i < 3; ++i) {
    const Vec3 outward = cross(corners[i + 1] - corners[i], normal);
    p_outside[i] = dot(p - corners[i], outward);
    q_outside[i] = dot(q - corners[i], outward);
  }
  const bool has_face = norm_squared(normal) > 0;
  const double p_height = dot(p - triangle.a, normal);
  const double q_height = dot(q - triangle.a, normal);
  const bool crosses = (p_height < 0) != (q_height < 0);

  // Only the segment's point that is nearest to the plane can be closest to the face's inside.
  const double share = crosses ? p_height / (p_height - q_height)
                               : static_cast<double>(abs(q_height) < abs(p_height));
  const auto outside = [&](int i) { return p_outside[i] * (1 - share) + q_outside[i] * share; };
  if (has_face && max(max(outside(0), outside(1)), outside(2)) <= 0) {
    if (crosses) return {p + (q - p) * share, p + (q - p) * share, 0, {}, true};
    const Vec3 end = share > 0 ? q : p;
    const double height = share > 0 ? q_height : p_height;
    return {end, end - normal * height, abs(height), height < 0 ? -normal : normal, true};
  }

  ClosestPoints<3> best;
  double best_squared = infinity;
  for (int i = 0; i < 3; ++i) {
    if (has_face && max(p_outside[i], q_outside[i]) <= 0) continue;
    const ClosestPoints<3> pair = closest_on_segments(p, q, corners[i], corners[i + 1]);
    if (const double squared = norm_squared(pair.on_first - pair.on_second);
        squared < best_squared) {
      best = pair;
      best_squared = squared;
    }
  }
  const double distance = sqrt(best_squared);
  const Vec3 direction = distance > 0 ? (best.on_first - best.on_second) * (1 / distance) : Vec3{};
  return {best.on_first, best.on_second, distance, direction, false};
}

}  // namespace surefoot::detail
