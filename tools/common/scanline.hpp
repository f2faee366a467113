// Scanline rasterization of triangles in the XZ plane.
#pragma once

#include <algorithm>
#include <array>

#include <surefoot/math.hpp>

namespace surefoot::app {

struct RowSpan {
  double left, right;
};

/// Widens `span` to where the triangle's edges cross Z = `row`. Start with `left` above `right`.
inline RowSpan span_on_row(const std::array<Vec3, 3>& corners, double row, RowSpan span) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = corners[i], b = corners[(i + 1) % 3];
    if ((a.z <= row) == (b.z <= row)) continue;
    const double x = a.x + (b.x - a.x) * (row - a.z) / (b.z - a.z);
    span = {std::min(span.left, x), std::max(span.right, x)};
  }
  return span;
}

}  // namespace surefoot::app
