// The distance from a segment to a hull. It is GJK over the hull's vertices alone, with the closed
// form for a segment and a triangle as its step. It starts at the face that the segment is furthest
// in front of, which mostly holds the closest point already.
#include "geometry/closed_forms.hpp"
#include "geometry/hull.hpp"
#include "geometry/tolerance.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_hull_steps = 8;

// The closest points on the triangles that `corner` makes with each edge of `triangle`, which
// becomes the closest of them. Only an edge that holds the closest point so far needs a test.
std::optional<Separation<3>> closer_with(Vec3 corner, Vec3 p, Vec3 q, Triangle& triangle,
                                         const Separation<3>& now, double rounding) {
  const auto [a, b, c] = triangle;
  std::optional<Separation<3>> best;
  const auto attempt = [&](Vec3 dropped, const Triangle& next) {
    const double level = dot(dropped, now.normal);
    if (level > min(dot(next.a, now.normal), dot(next.b, now.normal)) + rounding) return;
    const auto found = separate_segment_and_triangle(p, q, next, face_normal(next), rounding);
    if (!found || found->gap >= (best ? best->gap : now.gap)) return;
    best = found;
    triangle = next;
  };
  attempt(a, {b, c, corner});
  attempt(b, {c, a, corner});
  attempt(c, {a, b, corner});
  return best;
}

}  // namespace

std::optional<Separation<3>> separate_segment_and_hull(const Convex<3>& segment,
                                                       const Convex<3>& convex, double rounding) {
  const Hull<3>& hull = *convex.hull;
  if (hull.faces.empty()) return std::nullopt;
  const Frame<3>& frame = convex.frame;
  const Vec3 p = frame.to_local(segment.points[0]);
  const Vec3 q = frame.to_local(segment.points[1]);
  const HullFace<3>* front = hull.faces.data();
  double height = -infinity;
  for (const HullFace<3>& face : hull.faces) {
    const double own = min(dot(face.normal, p), dot(face.normal, q)) - face.offset;
    front = own > height ? &face : front;
    height = max(height, own);
  }
  const auto vertex = [&](int i) { return hull.vertices[front->corners[i]]; };
  Triangle triangle = {vertex(0), vertex(1), vertex(2)};
  auto found = separate_segment_and_triangle(p, q, triangle, face_normal(triangle), rounding);
  for (int step = 0; step < max_hull_steps && found && found->gap > 0; ++step) {
    if (height > 0 && abs(found->gap - height) <= rounding) {
      found = {height, front->normal, found->point_b + front->normal * height, found->point_b};
    } else {
      const Vec3 corner = furthest_point<3>(hull.vertices, found->normal);
      const double between = min(dot(p - corner, found->normal), dot(q - corner, found->normal));
      if (between < found->gap - same_gap_roundings * rounding) {
        found = closer_with(corner, p, q, triangle, *found, rounding);
        continue;
      }
    }
    return Separation<3>{found->gap, frame.direction_to_world(found->normal),
                         frame.to_world(found->point_a), frame.to_world(found->point_b)};
  }
  return std::nullopt;
}

}  // namespace surefoot::detail
