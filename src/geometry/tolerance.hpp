// How close counts as touching. Throughout the geometry, "a rounding" is the error that
// `rounding_share` allows for.
#pragma once

#include "math/box.hpp"

namespace surefoot::detail {

// The default tolerance, as a fraction of the smaller shape's size: far below what a game can see,
// and far above the error of any routine here.
inline constexpr double touching_fraction = 1e-9;

// What a short chain of roundings can add up to, as a fraction of the largest coordinate in it.
inline constexpr double rounding_share = 0x1p-50;

// The default tolerance is at least this many times the rounding, so that it holds far from the
// origin too.
inline constexpr double touching_roundings = 64;

// The largest coordinate in the box.
template <int D>
double magnitude(const Box<D>& box) {
  return largest(max(box.max, -box.min));
}

inline double touching_tolerance(double size, double largest_coordinate) {
  return touching_fraction * size + touching_roundings * rounding_share * largest_coordinate;
}

// For two shapes with these bounds.
template <int D>
double touching_tolerance(const Box<D>& a, const Box<D>& b) {
  return touching_tolerance(min(longest_side(a), longest_side(b)), max(magnitude(a), magnitude(b)));
}

}  // namespace surefoot::detail
