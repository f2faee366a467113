// Seeded numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <random>

#include <surefoot/math.hpp>

namespace surefoot::test {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
  }

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }

  bool chance(double probability) { return between(0, 1) < probability; }

  // Each coordinate within `reach` of zero.
  template <int D>
  Vec<D> point(double reach) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = between(-reach, reach);
    return v;
  }

  template <int D>
  Vec<D> direction() {
    for (;;) {
      const Vec<D> v = point<D>(1);
      if (dot(v, v) > 0.01 && dot(v, v) <= 1) return normalized(v);
    }
  }

  template <int D>
  Rotation<D> turn() {
    const double degrees = between(0, 360);
    if constexpr (D == 2) {
      return rotation(degrees);
    } else {
      return rotation(direction<3>(), degrees);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace surefoot::test
