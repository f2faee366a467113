// Component-wise vector arithmetic and affine transforms in 2D.
#pragma once

#include <array>

#include "input/io.hpp"

namespace surefoot::loaders {

inline Vec2 multiply(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
inline Vec2 divide(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
inline Vec2 center_of(const Box2& box) { return (box.min + box.max) / 2; }

// Top left, top right, bottom right, bottom left.
inline std::array<Vec2, 4> corners_of(const Box2& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

// The transformed axes and origin.
struct Affine2 {
  Vec2 x = {1, 0}, y = {0, 1}, origin = {};

  Vec2 along(Vec2 v) const { return x * v.x + y * v.y; }
  Vec2 operator()(Vec2 point) const { return along(point) + origin; }
};

}  // namespace surefoot::loaders
