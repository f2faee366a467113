#pragma once

#include "math/vector.hpp"

namespace surefoot::detail {

// Merging anything into it gives that thing's bounds.
template <int D>
constexpr Box<D> empty_box() {
  return {splat<D>(infinity), splat<D>(-infinity)};
}

template <int D>
constexpr Box<D> merged(const Box<D>& a, const Box<D>& b) {
  return {min(a.min, b.min), max(a.max, b.max)};
}

template <int D>
constexpr Box<D> merged(const Box<D>& box, Vec<D> point) {
  return {min(box.min, point), max(box.max, point)};
}

// Grown by `margin` on every side.
template <int D>
constexpr Box<D> inflated(const Box<D>& box, double margin) {
  return {box.min - splat<D>(margin), box.max + splat<D>(margin)};
}

template <int D>
constexpr Box<D> translated(const Box<D>& box, Vec<D> offset) {
  return {box.min + offset, box.max + offset};
}

// All the space that `box` passes through.
template <int D>
constexpr Box<D> swept(const Box<D>& box, Vec<D> displacement) {
  return merged(box, translated(box, displacement));
}

template <int D>
constexpr Vec<D> center(const Box<D>& box) {
  return (box.min + box.max) * 0.5;
}

template <int D>
constexpr Vec<D> half_size(const Box<D>& box) {
  return (box.max - box.min) * 0.5;
}

template <int D>
double longest_side(const Box<D>& box) {
  return largest(box.max - box.min);
}

template <int D>
double thinnest_side(const Box<D>& box) {
  return -largest(box.min - box.max);
}

// Zero if they touch or overlap.
template <int D>
double gap_between(const Box<D>& a, const Box<D>& b) {
  return norm(max(max(a.min - b.max, b.min - a.max), {}));
}

// Touching counts.
template <int D>
constexpr bool intersects(const Box<D>& a, const Box<D>& b) {
  return largest(max(a.min - b.max, b.min - a.max)) <= 0;
}

template <int D>
constexpr bool encloses(const Box<D>& outer, const Box<D>& inner) {
  return largest(max(outer.min - inner.min, inner.max - outer.max)) <= 0;
}

}  // namespace surefoot::detail
