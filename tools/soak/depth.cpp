#include "soak/depth.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::soak {
namespace {

double size_of(Vec3 v) { return std::sqrt(dot(v, v)); }
Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 normal_of(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }
Vec3 shorter(Vec3 a, Vec3 b) { return dot(a, a) <= dot(b, b) ? a : b; }

Triangle lowered(Triangle triangle, double by) {
  for (Vec3& corner : triangle) corner.y -= by;
  return triangle;
}

// These two give the point that is nearest to the origin.
Vec3 nearest_of(Vec3 a, Vec3 b) {
  const double span = dot(b - a, b - a);
  return span == 0 ? a : a + (b - a) * std::clamp(-dot(a, b - a) / span, 0.0, 1.0);
}

Vec3 nearest_of(const Triangle& t) {
  const Vec3 normal = normal_of(t);
  const auto turns = [&](int i, int k) { return dot(cross(t[i], t[k] - t[i]), normal) > 0; };
  if (turns(0, 1) && turns(1, 2) && turns(2, 0)) {
    const Vec3 foot = normal * (dot(t[0], normal) / dot(normal, normal));
    // The normal of three points in a line is rounding, and may put the foot anywhere.
    const double span = dot(t[1] - t[0], t[1] - t[0]) + dot(t[2] - t[0], t[2] - t[0]);
    if (dot(normal, normal) > 1e-22 * span * span) return foot;
  }
  return shorter(nearest_of(t[0], t[1]), shorter(nearest_of(t[1], t[2]), nearest_of(t[2], t[0])));
}

// The axis runs from -`reach` to `reach` on Y. What is nearest to it is nearest to one of its ends,
// or else is, seen from above, the nearest point of an edge.
double distance_to_axis(double reach, const Triangle& t) {
  const Triangle from_foot = lowered(t, -reach);
  if (pierces({0, 2 * reach, 0}, from_foot)) return 0;
  Vec3 best = shorter(nearest_of(from_foot), nearest_of(lowered(t, reach)));
  for (int i = 0; i < 3; ++i) {
    const Vec3 a = t[i];
    const Vec3 edge = t[(i + 1) % 3] - a;
    const double span = edge.x * edge.x + edge.z * edge.z;
    const double share = span == 0 ? 0 : -(a.x * edge.x + a.z * edge.z) / span;
    Vec3 point = a + edge * std::clamp(share, 0.0, 1.0);
    point.y -= std::clamp(point.y, -reach, reach);
    best = shorter(best, point);
  }
  return size_of(best);
}

// How far the outline reaches along `axis`, times the axis's length.
double reach_along(const Outline& outline, Vec3 axis) {
  const Vec3 each = times(outline.half, axis);
  switch (outline.shape) {
    case CharacterShape3::box:
      return std::abs(each.x) + std::abs(each.y) + std::abs(each.z);
    case CharacterShape3::ellipsoid:
      return size_of(each);
    default:
      return (outline.half.y - outline.half.x) * std::abs(axis.y) + outline.half.x * size_of(axis);
  }
}

// How far their shadows on an axis overlap. No depth is more than that.
double overlap_along(const Outline& outline, const Triangle& t, Vec3 axis) {
  const double size = size_of(axis);
  if (size == 0) return unlimited;
  const auto [low, high] = std::minmax({dot(t[0], axis), dot(t[1], axis), dot(t[2], axis)});
  return (reach_along(outline, axis) - std::max(low, -high)) / size;
}

double box_depth(const Outline& outline, const Triangle& t, double least) {
  for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    least = std::min(least, overlap_along(outline, t, side));
    for (int i = 0; i < 3 && least > 0; ++i) {
      least = std::min(least, overlap_along(outline, t, cross(side, t[(i + 1) % 3] - t[i])));
    }
  }
  return least;
}

// Squeezed into a ball, it shows the way out.
double ellipsoid_depth(const Outline& outline, const Triangle& t, double least) {
  const Vec3 squeeze = {1 / outline.half.x, 1 / outline.half.y, 1 / outline.half.z};
  const Vec3 nearest =
      nearest_of({times(t[0], squeeze), times(t[1], squeeze), times(t[2], squeeze)});
  if (dot(nearest, nearest) >= 1) return 0;
  return std::min({least, outline.half.y, overlap_along(outline, t, times(nearest, squeeze))});
}

}  // namespace

double depth_in(const Outline& outline, const Triangle& triangle) {
  const double in_plane = overlap_along(outline, triangle, normal_of(triangle));
  if (in_plane <= 0) return 0;
  const Vec3 half = outline.half;
  switch (outline.shape) {
    case CharacterShape3::box:
      return std::max(box_depth(outline, triangle, in_plane), 0.0);
    case CharacterShape3::ellipsoid:
      return std::max(ellipsoid_depth(outline, triangle, in_plane), 0.0);
    default:
      return std::max(half.x - distance_to_axis(half.y - half.x, triangle), 0.0);
  }
}

bool pierces(Vec3 end, const Triangle& triangle) {
  // Swapping an edge's ends negates its side exactly. Their order breaks a tie in the same way.
  const auto side = [&](int i, int k) {
    const Vec3 a = triangle[i];
    const Vec3 b = triangle[k];
    const double volume = dot(cross(a, b), end);
    return volume != 0 ? volume > 0 : std::array{a.x, a.y, a.z} < std::array{b.x, b.y, b.z};
  };
  if (side(0, 1) != side(1, 2) || side(1, 2) != side(2, 0)) return false;
  const Vec3 normal = normal_of(triangle);
  if ((dot(triangle[0], normal) > 0) == (dot(triangle[0] - end, normal) > 0)) return false;
  // Three points in a line have no plane to speak of, and nothing to pierce.
  const Vec3 edge = triangle[1] - triangle[0];
  const Vec3 other = triangle[2] - triangle[0];
  const double span = dot(edge, edge) + dot(other, other);
  return dot(normal, normal) > 1e-22 * span * span;
}

}  // namespace surefoot::app::soak
