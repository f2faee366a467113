// The path that a character took in one move, so that triggers see what it passed through.
#pragma once

#include "base/bounded_list.hpp"
#include "math/vector.hpp"

namespace surefoot::detail::movement {

template <int D>
class SweptPath {
 public:
  // When the list is full, drops the corner that bends the path least.
  void add(Vec<D> point) {
    if (points_.full()) points_.erase(slightest_corner());
    points_.push_back(point);
  }

  void clear() { points_.clear(); }
  std::span<const Vec<D>> points() const { return points_.span(); }

 private:
  std::size_t slightest_corner() const {
    std::size_t slightest = 1;
    double least_detour = infinity;
    for (std::size_t i = 1; i + 1 < points_.size(); ++i) {
      const double detour = norm(points_[i] - points_[i - 1]) + norm(points_[i + 1] - points_[i]) -
                            norm(points_[i + 1] - points_[i - 1]);
      if (detour < least_detour) {
        slightest = i;
        least_detour = detour;
      }
    }
    return slightest;
  }

  BoundedList<Vec<D>, 8> points_;
};

}  // namespace surefoot::detail::movement
