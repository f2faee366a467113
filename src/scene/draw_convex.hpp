// Turns one convex piece into lines and triangles.
#pragma once

#include <surefoot/debug_draw.hpp>

#include "geometry/convex.hpp"

namespace surefoot::detail {

template <int D>
struct Pen {
  const DebugDraw<D>& renderer;
  DrawStyle style;

  void line(Vec<D> a, Vec<D> b) const {
    if (renderer.line) renderer.line(a, b, style);
  }
  void triangle(Vec<D> a, Vec<D> b, Vec<D> c) const {
    if (renderer.triangle && a != b && b != c && c != a) renderer.triangle(a, b, c, style);
  }
};

void draw_convex(const Pen<2>& pen, const Convex<2>& convex);
void draw_convex(const Pen<3>& pen, const Convex<3>& convex);

}  // namespace surefoot::detail
