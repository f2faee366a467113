// Axis-aligned bounding boxes of what the loaders and the programs read.
#pragma once

#include <algorithm>

#include <surefoot/math.hpp>

namespace surefoot::io {

template <int D>
Box<D> merged(Box<D> a, const Box<D>& b) {
  for (int axis = 0; axis < D; ++axis) {
    a.min[axis] = std::min(a.min[axis], b.min[axis]);
    a.max[axis] = std::max(a.max[axis], b.max[axis]);
  }
  return a;
}

// There must be at least one point.
template <class Points>
auto bounding_box(const Points& points) {
  const auto start = []<int D>(Vec<D> point) { return Box<D>{point, point}; };
  auto box = start(points[0]);
  for (const auto& point : points) box = merged(box, {point, point});
  return box;
}

}  // namespace surefoot::io
