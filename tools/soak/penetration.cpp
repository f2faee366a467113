#include "soak/penetration.hpp"

#include <algorithm>
#include <cmath>

#include "soak/vector_math.hpp"

namespace surefoot::app::soak {
namespace {

Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 normal_of(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }
Vec3 shorter(Vec3 a, Vec3 b) { return dot(a, a) <= dot(b, b) ? a : b; }

// False for collinear corners, whose computed normal is only rounding error.
bool has_area(const Triangle& t) {
  const Vec3 normal = normal_of(t);
  const double span = dot(t[1] - t[0], t[1] - t[0]) + dot(t[2] - t[0], t[2] - t[0]);
  return dot(normal, normal) > 1e-22 * span * span;
}

Triangle lowered(Triangle triangle, double by) {
  for (Vec3& corner : triangle) corner.y -= by;
  return triangle;
}

// The point of a segment, or of a triangle, that is nearest to the origin.
Vec3 nearest_of(Vec3 a, Vec3 b) {
  const double span = dot(b - a, b - a);
  return span == 0 ? a : a + (b - a) * std::clamp(-dot(a, b - a) / span, 0.0, 1.0);
}

Vec3 nearest_of(const Triangle& t) {
  const Vec3 normal = normal_of(t);
  const auto turns = [&](int i, int k) { return dot(cross(t[i], t[k] - t[i]), normal) > 0; };
  if (turns(0, 1) && turns(1, 2) && turns(2, 0) && has_area(t)) {
    return normal * (dot(t[0], normal) / dot(normal, normal));
  }
  return shorter(nearest_of(t[0], t[1]), shorter(nearest_of(t[1], t[2]), nearest_of(t[2], t[0])));
}

// The distance from a triangle to a capsule's axis, which runs from -`reach` to `reach` on Y. The
// nearest point is either nearest to an end of the axis, or is the point of an edge that is nearest
// when seen from above.
double distance_to_axis(double reach, const Triangle& t) {
  const Triangle from_foot = lowered(t, -reach);
  if (segment_crosses({0, 2 * reach, 0}, from_foot)) return 0;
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
  return magnitude(best);
}

// The shape's support distance along `axis`, times the axis's length.
double extent_along(const UprightShape& character, Vec3 axis) {
  const Vec3 each = times(character.half, axis);
  switch (character.shape) {
    case CharacterShape3::box:
      return std::abs(each.x) + std::abs(each.y) + std::abs(each.z);
    case CharacterShape3::ellipsoid:
      return magnitude(each);
    default:
      return (character.half.y - character.half.x) * std::abs(axis.y) +
             character.half.x * magnitude(axis);
  }
}

// How far the two shapes' projections onto an axis overlap: an upper bound on the depth.
double overlap_along(const UprightShape& character, const Triangle& t, Vec3 axis) {
  const double size = magnitude(axis);
  if (size == 0) return unlimited;
  const auto [low, high] = std::minmax({dot(t[0], axis), dot(t[1], axis), dot(t[2], axis)});
  return (extent_along(character, axis) - std::max(low, -high)) / size;
}

// The separating axis test. `least` is the overlap along the triangle's normal.
double box_depth(const UprightShape& character, const Triangle& t, double least) {
  for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    least = std::min(least, overlap_along(character, t, side));
    for (int i = 0; i < 3 && least > 0; ++i) {
      least = std::min(least, overlap_along(character, t, cross(side, t[(i + 1) % 3] - t[i])));
    }
  }
  return least;
}

// Scales the ellipsoid to a unit sphere, where the nearest point gives a direction to separate in.
double ellipsoid_depth(const UprightShape& character, const Triangle& t, double least) {
  const Vec3 to_unit = {1 / character.half.x, 1 / character.half.y, 1 / character.half.z};
  const Vec3 nearest =
      nearest_of({times(t[0], to_unit), times(t[1], to_unit), times(t[2], to_unit)});
  if (dot(nearest, nearest) >= 1) return 0;
  return std::min({least, character.half.y, overlap_along(character, t, times(nearest, to_unit))});
}

}  // namespace

double depth_in(const UprightShape& character, const Triangle& triangle) {
  const double in_plane = overlap_along(character, triangle, normal_of(triangle));
  if (in_plane <= 0) return 0;
  const Vec3 half = character.half;
  switch (character.shape) {
    case CharacterShape3::box:
      return std::max(box_depth(character, triangle, in_plane), 0.0);
    case CharacterShape3::ellipsoid:
      return std::max(ellipsoid_depth(character, triangle, in_plane), 0.0);
    default:
      return std::max(half.x - distance_to_axis(half.y - half.x, triangle), 0.0);
  }
}

bool segment_crosses(Vec3 end, const Triangle& triangle) {
  // Swapping an edge's ends negates `volume` exactly, and reverses the tie-break too.
  const auto side = [&](int i, int k) {
    const Vec3 a = triangle[i];
    const Vec3 b = triangle[k];
    const double volume = dot(cross(a, b), end);
    return volume != 0 ? volume > 0 : std::array{a.x, a.y, a.z} < std::array{b.x, b.y, b.z};
  };
  if (side(0, 1) != side(1, 2) || side(1, 2) != side(2, 0)) return false;
  const Vec3 normal = normal_of(triangle);
  if ((dot(triangle[0], normal) > 0) == (dot(triangle[0] - end, normal) > 0)) return false;
  return has_area(triangle);
}

}  // namespace surefoot::app::soak
