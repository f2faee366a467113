#include "geometry/closed_forms.hpp"

namespace surefoot::detail {
namespace {

// Two points further apart than this many rounding errors give a direction that needs no
// correction.
constexpr double sharp_direction_roundings = 1e12;

// The penetration of a segment that crosses a triangle, by the separating axis test: the axes are
// the face's normal, and the segment crossed with each edge. Returns nothing if the segment lies in
// the plane.
std::optional<Separation<3>> segment_through_triangle(Vec3 p, Vec3 q, const Triangle& triangle,
                                                      Vec3 normal, double rounding) {
  const double p_height = dot(p - triangle.a, normal);
  const double q_height = dot(q - triangle.a, normal);
  if (abs(p_height - q_height) <= min_direction_roundings * rounding) return std::nullopt;
  const Vec3 end = abs(p_height) < abs(q_height) ? p : q;
  const double height = abs(p_height) < abs(q_height) ? p_height : q_height;
  const Vec3 out = dot(end == p ? q - p : p - q, normal) > 0 ? normal : -normal;
  Separation<3> best = {-abs(height), out, end, end - normal * height};
  const Vec3 corners[] = {triangle.a, triangle.b, triangle.c, triangle.a};
  for (int i = 0; i < 3; ++i) {
    const Vec3 edge = corners[i + 1] - corners[i];
    const Vec3 side = unit_or(q_height > p_height ? cross(edge, q - p) : cross(q - p, edge), {});
    const double gap = dot(p - corners[i], side);
    if (side == Vec3{} || gap <= best.gap) continue;
    const Vec3 on_edge = closest_on_segments(p, q, corners[i], corners[i + 1]).on_second;
    best = {gap, side, on_edge + side * gap, on_edge};
  }
  return best;
}

}  // namespace

// The slope of the squared distance is straight between the places where the segment crosses the
// planes of the faces.
template <int D>
double closest_fraction(Vec<D> p, Vec<D> q, const Box<D>& box) {
  struct Sample {
    double fraction, slope;
  };
  const auto sample = [&](double fraction) {
    const Vec<D> point = p + (q - p) * fraction;
    return Sample{fraction, dot(point - min(max(point, box.min), box.max), q - p)};
  };
  Sample low = sample(0);
  if (low.slope >= 0) return 0;
  Sample high = sample(1);
  if (high.slope <= 0) return 1;
  for (int axis = 0; axis < D; ++axis) {
    if (p[axis] == q[axis]) continue;
    for (const double plane : {box.min[axis], box.max[axis]}) {
      const double fraction = (plane - p[axis]) / (q[axis] - p[axis]);
      if (fraction <= low.fraction || fraction >= high.fraction) continue;
      const Sample middle = sample(fraction);
      (middle.slope < 0 ? low : high) = middle;
    }
  }
  return low.fraction + (high.fraction - low.fraction) * (low.slope / (low.slope - high.slope));
}

template <int D>
std::optional<Separation<D>> separate_segments(const Convex<D>& a, const Convex<D>& b,
                                               double rounding) {
  const auto [on_a, on_b] = closest_on_segments(a.points[0], a.points[1], b.points[0], b.points[1]);
  Vec<D> apart = on_a - on_b;
  if (norm(apart) <= min_direction_roundings * rounding) return std::nullopt;
  apart = made_perpendicular(apart, a.points[1] - a.points[0], rounding);
  apart = made_perpendicular(apart, b.points[1] - b.points[0], rounding);
  const double gap = norm(apart);
  return Separation<D>{gap, apart / gap, on_a, on_b};
}

template <int D>
std::optional<Separation<D>> separate_segment_and_box(Vec<D> a, Vec<D> b, bool is_point,
                                                      const Frame<D>& frame, const Box<D>& local,
                                                      double rounding) {
  const Vec<D> p = frame.to_local(a);
  const Vec<D> q = frame.to_local(b);
  const Vec<D> point = p + (q - p) * closest_fraction(p, q, local);
  Separation<D> found = separate_aligned_boxes<D>({point, point}, local);
  const bool decided =
      found.gap > min_direction_roundings * rounding || (is_point && found.gap <= 0);
  if (!decided) return std::nullopt;
  if (const Vec<D> apart = found.point_a - found.point_b; largest(abs(found.normal)) < 1) {
    found.normal = unit_or(made_perpendicular(apart, q - p, rounding), found.normal);
  }
  return Separation<D>{found.gap, frame.direction_to_world(found.normal),
                       frame.to_world(found.point_a), frame.to_world(found.point_b)};
}

std::optional<Separation<3>> separate_segment_and_triangle(Vec3 p, Vec3 q, const Triangle& triangle,
                                                           Vec3 normal, double rounding) {
  const SegmentTriangle found = closest_on_segment_and_triangle(p, q, triangle, normal);
  if (found.on_face && found.direction == Vec3{}) {
    return segment_through_triangle(p, q, triangle, normal, rounding);
  }
  if (found.on_face ? found.distance == 0 : found.distance <= min_direction_roundings * rounding) {
    return std::nullopt;
  }
  Separation<3> result = {found.distance, found.direction, found.on_segment, found.on_triangle};
  if (found.on_face || found.distance > sharp_direction_roundings * rounding) return result;
  Vec3 apart = found.on_segment - found.on_triangle;
  for (const Vec3& line :
       {q - p, triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c}) {
    apart = made_perpendicular(apart, line, rounding);
  }
  result.normal = unit_or(apart, found.direction);
  return result;
}

template <int D>
Separation<D> separate_aligned_boxes(const Box<D>& a, const Box<D>& b) {
  const Vec<D> above = a.min - b.max;
  const Vec<D> below = b.min - a.max;
  const Vec<D> gaps = max(above, below);
  // On each axis, the middle of their overlap, or b's near end if they have none.
  Vec<D> on_b = min(max((max(a.min, b.min) + min(a.max, b.max)) * 0.5, b.min), b.max);
  const Vec<D> apart = max(above, {}) - max(below, {});
  if (const double gap = norm(apart); gap > 0) return {gap, apart / gap, on_b + apart, on_b};

  int axis = 1;  // Ties go to Y, as in `default_normal`.
  for (int i = 0; i < D; ++i) axis = gaps[i] > gaps[axis] ? i : axis;
  const bool upward = above[axis] >= below[axis];
  Vec<D> normal;
  normal[axis] = upward ? 1 : -1;
  on_b[axis] = upward ? b.max[axis] : b.min[axis];
  return {gaps[axis], normal, on_b + normal * gaps[axis], on_b};
}

template double closest_fraction(Vec3, Vec3, const Box3&);
template std::optional<Separation<2>> separate_segments(const Convex<2>&, const Convex<2>&, double);
template std::optional<Separation<3>> separate_segments(const Convex<3>&, const Convex<3>&, double);
template std::optional<Separation<2>> separate_segment_and_box(Vec2, Vec2, bool, const Frame<2>&,
                                                               const Box2&, double);
template std::optional<Separation<3>> separate_segment_and_box(Vec3, Vec3, bool, const Frame<3>&,
                                                               const Box3&, double);
template Separation<2> separate_aligned_boxes(const Box2&, const Box2&);
template Separation<3> separate_aligned_boxes(const Box3&, const Box3&);

}  // namespace surefoot::detail
