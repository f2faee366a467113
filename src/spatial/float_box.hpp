// Arithmetic on the boxes that BVHs are made of.
#pragma once

#include <surefoot/math.hpp>

#include "spatial/kernels.hpp"

namespace surefoot::detail {

// The fewest entries of a dynamic BVH's node. It keeps 2^31 items within 20 levels.
inline constexpr int min_fill = 3;

// What one lane of a dynamic BVH's node holds.
template <int D>
struct BvhEntry {
  FloatBox<D> box;
  std::uint32_t child = 0;
  float margin = 0;  // How far the leaf's box should reach beyond the item. 0 for a node.
};

constexpr float lower(float a, float b) { return b < a ? b : a; }
constexpr float higher(float a, float b) { return a < b ? b : a; }

template <int D>
void grow(FloatBox<D>& box, const FloatBox<D>& other) {
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = lower(box.min[axis], other.min[axis]);
    box.max[axis] = higher(box.max[axis], other.max[axis]);
  }
}

template <int D>
FloatBox<D> common_part(FloatBox<D> box, const FloatBox<D>& other) {
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = higher(box.min[axis], other.min[axis]);
    box.max[axis] = lower(box.max[axis], other.max[axis]);
  }
  return box;
}

template <int D>
FloatBox<D> inflated(FloatBox<D> box, float margin) {
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] -= margin;
    box.max[axis] += margin;
  }
  return box;
}

template <int D>
bool encloses(const FloatBox<D>& outer, const FloatBox<D>& inner) {
  for (int axis = 0; axis < D; ++axis) {
    if (inner.min[axis] < outer.min[axis] || outer.max[axis] < inner.max[axis]) return false;
  }
  return true;
}

template <int D>
Box<D> widened(const FloatBox<D>& box) {
  Box<D> wide;
  for (int axis = 0; axis < D; ++axis) {
    wide.min[axis] = box.min[axis];
    wide.max[axis] = box.max[axis];
  }
  return wide;
}

// In proportion to the chance that a query meets the box.
template <int D>
float surface(const FloatBox<D>& box) {
  const auto size = [&](int axis) { return box.max[axis] - box.min[axis]; };
  if constexpr (D == 2) {
    return size(0) + size(1);
  } else {
    return size(0) * size(1) + size(1) * size(2) + size(2) * size(0);
  }
}

template <int D>
FloatBox<D> box_at(const WideNode<D>& node, unsigned lane) {
  FloatBox<D> box = {};
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = node.min[axis][lane];
    box.max[axis] = node.max[axis][lane];
  }
  return box;
}

template <int D>
inline FloatBox<D> box_around(const WideNode<D>& node) {
  const auto reduce = [](const float(&v)[lane_count], auto pick) {
    return pick(pick(pick(v[0], v[4]), pick(v[2], v[6])), pick(pick(v[1], v[5]), pick(v[3], v[7])));
  };
  FloatBox<D> box = {};
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = reduce(node.min[axis], [](float a, float b) { return lower(a, b); });
    box.max[axis] = reduce(node.max[axis], [](float a, float b) { return higher(a, b); });
  }
  return box;
}

template <int D>
void set_box(WideNode<D>& node, unsigned lane, const FloatBox<D>& box) {
  for (int axis = 0; axis < D; ++axis) {
    node.min[axis][lane] = box.min[axis];
    node.max[axis][lane] = box.max[axis];
  }
}

}  // namespace surefoot::detail
