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
  constexpr double min_sine = 1e-10;
  if (size_squared <= square(min_sine) * norm_squared(ab) * norm_squared(ac)) return {};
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
  const auto fraction = [](double over, double under) {
    return under > 0 ? clamp(over / under, 0, 1) : 0;
  };
  // For parallel segments any first guess will do: the two projections that follow correct it.
  const double guess = fraction(uv * vw - vv * uw, uu * vv - uv * uv);
  const double t = fraction(uv * guess + vw, vv);
  const double s = fraction(uv * t - uw, uu);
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

// `normal` is `face_normal(triangle)`. It is quickest for a point, or a segment that runs up Y.
SegmentTriangle closest_on_segment_and_triangle(const Vec3& p, const Vec3& q,
                                                const Triangle& triangle, const Vec3& normal);

}  // namespace surefoot::detail
