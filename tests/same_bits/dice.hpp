// The scenes' inputs, which must not depend on how this program is compiled or on its float mode.
// So it computes only what is exact: sums of multiples of 1/1024, and products with powers of two.
// All else is a literal, or comes from the library. One expression draws one number, unless within
// braces, since compilers order a call's arguments as they like.
#pragma once

#include <cstdint>

#include <surefoot/math.hpp>

namespace surefoot::same_bits {

inline constexpr double tick_seconds = 1.0 / 60;

class Dice {
 public:
  explicit Dice(std::uint64_t seed, std::uint64_t part = 0) : state_(seed << 32 ^ part) {
    for (int i = 0; i < 3; ++i) state_ ^= std::uint64_t{next()} << 16;
  }

  int below(int count) { return static_cast<int>(next() % static_cast<std::uint32_t>(count)); }
  bool one_in(int count) { return below(count) == 0; }

  double between(double low, double high) {
    const auto first = static_cast<int>(low * 1024);
    return (first + below(static_cast<int>(high * 1024) - first + 1)) * 0x1p-10;
  }

  template <int D>
  Vec<D> point(double low, double high) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = between(low, high);
    return v;
  }

  template <int D>
  Rotation<D> turn() {
    const double degrees = between(0, 360);
    if constexpr (D == 2) {
      return rotation(degrees);
    } else {
      return rotation(point<3>(-1, 1), degrees);
    }
  }

 private:
  std::uint32_t next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 33);
  }

  std::uint64_t state_;
};

// Goes from 0 up to 1 and back in 64 ticks.
static inline double to_and_fro(int tick) {
  return (tick % 64 < 32 ? tick % 64 : 64 - tick % 64) * 0x1p-5;
}

}  // namespace surefoot::same_bits
