// Component-wise vector arithmetic, bounding boxes and affine transforms in 2D.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <surefoot/math.hpp>

namespace surefoot::loaders {

inline Vec2 multiply(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
inline Vec2 divide(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
inline Vec2 center_of(const Box2& box) { return (box.min + box.max) / 2; }

// Top left, top right, bottom right, bottom left.
inline std::array<Vec2, 4> corners_of(const Box2& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

inline Box2 merged(const Box2& a, const Box2& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

// There must be at least one point.
inline Box2 bounding_box(std::span<const Vec2> points) {
  Box2 box = {points[0], points[0]};
  for (const Vec2 point : points) box = merged(box, {point, point});
  return box;
}

// The transformed axes and origin.
struct Affine2 {
  Vec2 x = {1, 0}, y = {0, 1}, origin = {};

  Vec2 along(Vec2 v) const { return x * v.x + y * v.y; }
  Vec2 operator()(Vec2 point) const { return along(point) + origin; }
};

}  // namespace surefoot::loaders
