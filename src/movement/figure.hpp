// A shape that is moved through the surroundings: a character, or a ball that feels the way.
#pragma once

#include <surefoot/shape.hpp>

#include "geometry/convex.hpp"

namespace surefoot::detail {

// All of it is relative to the figure's position.
struct Figure {
  Capsule3 capsule;  // The figure itself or, if there is a `solid`, a capsule that holds it.
  Box3 bounds;
  const Convex<3>* solid = nullptr;
  double skin = 0;          // It stops this far short of what blocks it. Above `-graze`.
  double graze = 0;         // It is blocked only by what it would enter deeper than this.
  bool heeds_sides = true;  // Whether it passes through one-sided faces from behind.
};

// A ball round its position, which stops at either side of any face.
inline Figure feeler(double radius) {
  return {.capsule = {{}, {}, radius},
          .bounds = inflated(Box3{}, radius),
          .skin = radius / 256,
          .graze = radius / 4096,
          .heeds_sides = false};
}

}  // namespace surefoot::detail
