#pragma once

#include <surefoot/math.hpp>

namespace surefoot::test {

// In 3D its Z is 0.
template <int D>
Vec<D> in_plane(double x, double y) {
  Vec<D> v;
  v.x = x;
  v.y = y;
  return v;
}

}  // namespace surefoot::test
