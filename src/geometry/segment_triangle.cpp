#include "geometry/segment_triangle.hpp"

namespace surefoot::detail {
namespace {

struct AnySegment {
  // How far `q` is beyond `p` along a direction.
  double rise(const Vec3& direction) const { return dot(q - p, direction); }
  Vec3 at(double fraction) const { return p + (q - p) * fraction; }
  ClosestPoints<3> closest_to(const Vec3& a, const Vec3& b) const {
    return closest_on_segments(p, q, a, b);
  }

  const Vec3 &p, &q;
};

// The same from `p` straight up to `q`, with half the arithmetic.
struct UprightSegment {
  double rise(const Vec3& direction) const { return (q.y - p.y) * direction.y; }
  Vec3 at(double fraction) const { return {p.x, p.y + (q.y - p.y) * fraction, p.z}; }

  // Seen from above first, and then from the place on this segment that is level with that.
  ClosestPoints<3> closest_to(const Vec3& a, const Vec3& b) const {
    constexpr double tiny = 1e-300;  // Spares a test for an edge of no length.
    const Vec3 edge = b - a;
    const double level_squared = square(edge.x) + square(edge.z) + tiny;
    const double level_along = (p.x - a.x) * edge.x + (p.z - a.z) * edge.z;
    const double per_squared = 1 / (level_squared + square(edge.y));
    const double guess = clamp(level_along / level_squared, 0, 1);
    const double y = clamp(a.y + edge.y * guess, p.y, q.y);
    const Vec3 on_edge = a + edge * clamp((level_along + (y - a.y) * edge.y) * per_squared, 0, 1);
    return {{p.x, clamp(on_edge.y, p.y, q.y), p.z}, on_edge};
  }

  const Vec3 &p, &q;
};

template <class Segment>
SegmentTriangle closest_on(const Segment& segment, const Triangle& triangle, const Vec3& normal) {
  const Vec3& p = segment.p;
  const double p_height = dot(p - triangle.a, normal);
  const double q_height = p_height + segment.rise(normal);
  const bool crosses = (p_height < 0) != (q_height < 0);
  // Only the segment's point that is nearest to the plane can be closest to the face's inside.
  const double fraction = crosses ? p_height / (p_height - q_height)
                                  : static_cast<double>(abs(q_height) < abs(p_height));

  const Vec3* const corners[] = {&triangle.a, &triangle.b, &triangle.c, &triangle.a};
  double outside = -infinity;
  unsigned edges = 0;  // Those that some of the segment is outside.
  for (int i = 0; i < 3; ++i) {
    const Vec3 outward = cross(*corners[i + 1] - *corners[i], normal);
    const double p_outside = dot(p - *corners[i], outward);
    const double rise = segment.rise(outward);
    outside = max(outside, p_outside + rise * fraction);
    edges |= static_cast<unsigned>(max(p_outside, p_outside + rise) > 0) << i;
  }
  if (norm_squared(normal) == 0) {
    edges = 0b111;
  } else if (outside <= 0) {
    if (crosses) return {segment.at(fraction), segment.at(fraction), 0, {}, true};
    const Vec3& end = fraction > 0 ? segment.q : p;
    const double height = fraction > 0 ? q_height : p_height;
    return {end, end - normal * height, abs(height), height < 0 ? -normal : normal, true};
  }

  ClosestPoints<3> best;
  double best_squared = infinity;
  for (; edges != 0; edges &= edges - 1) {
    const unsigned i = (edges & (0 - edges)) >> 1;  // The lowest bit's position.
    const ClosestPoints<3> pair = segment.closest_to(*corners[i], *corners[i + 1]);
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

}  // namespace

SegmentTriangle closest_on_segment_and_triangle(const Vec3& p, const Vec3& q,
                                                const Triangle& triangle, const Vec3& normal) {
  if (p.x == q.x && p.z == q.z && p.y <= q.y) {
    return closest_on(UprightSegment{p, q}, triangle, normal);
  }
  return closest_on(AnySegment{p, q}, triangle, normal);
}

}  // namespace surefoot::detail
