// A brute-force reference for a character's depth in triangles. It shares no code with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include <surefoot/surefoot.hpp>

namespace surefoot::test {

class SoupOracle {
 public:
  SoupOracle(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles)
      : vertices_(vertices), triangles_(triangles) {}

  // 0 if the character is clear. A box is tested as its inscribed capsule, and an ellipsoid as the
  // sphere at its middle.
  double depth(const CharacterDef3& def, Vec3 feet) const {
    const double inset = def.shape == CharacterShape3::ellipsoid ? def.height / 2 : def.radius;
    const Vec3 low = def.up * inset;
    const Vec3 high = def.up * (def.height - inset);
    return def.radius - distance_to(feet, low, high, def.radius);
  }

  // Whether the segment between two points meets a triangle.
  bool crosses(Vec3 from, Vec3 to) const {
    const double touching = 1e-7 * distance(from, to);
    return distance_to(from, {}, to - from, touching) < touching;
  }

 private:
  // The distance to the triangles from the segment between `origin + p` and `origin + q`, or
  // `limit` if that is less.
  double distance_to(Vec3 origin, Vec3 p, Vec3 q, double limit) const {
    for (const TriangleIndices& triangle : triangles_) {
      const Vec3 a = vertices_[triangle[0]] - origin;
      const Vec3 b = vertices_[triangle[1]] - origin;
      const Vec3 c = vertices_[triangle[2]] - origin;
      const auto at = [&](double share) { return point_distance(p + (q - p) * share, a, b, c); };
      // Ternary search: the distance is convex along the segment, and changes no faster than the
      // point moves.
      double low = 0;
      double high = 1;
      for (int i = 0; i < 64; ++i) {
        const double left = at(low + (high - low) / 3);
        const double right = at(high - (high - low) / 3);
        limit = std::min({limit, left, right});
        if (std::min(left, right) - (high - low) / 3 * distance(p, q) >= limit) break;
        (left < right ? high : low) += (left < right ? low - high : high - low) / 3;
      }
    }
    return limit;
  }

  static double point_distance(Vec3 p, Vec3 a, Vec3 b) {
    const double along = a == b ? 0 : dot(p - a, b - a) / dot(b - a, b - a);
    return distance(p, a + (b - a) * std::clamp(along, 0.0, 1.0));
  }

  static double point_distance(Vec3 p, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = cross(b - a, c - a);
    const auto inside = [&](Vec3 from, Vec3 to) {
      return dot(cross(to - from, p - from), normal) > 0;
    };
    if (inside(a, b) && inside(b, c) && inside(c, a))
      return std::abs(dot(p - a, normalized(normal)));
    return std::min({point_distance(p, a, b), point_distance(p, b, c), point_distance(p, c, a)});
  }

  std::span<const Vec3> vertices_;
  std::span<const TriangleIndices> triangles_;
};

}  // namespace surefoot::test
