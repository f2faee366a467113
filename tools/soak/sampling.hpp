// The soak's random choices. Draw one random number per statement, or within braces: C++ does not
// fix the order in which a call's arguments are evaluated.
#pragma once

#include <cmath>
#include <cstddef>

#include "common/random.hpp"
#include "soak/vector_math.hpp"

namespace surefoot::app::soak {

inline bool one_in(Random& random, int count) { return random.whole(1, count) == 1; }

/// Roughly log-uniform. Avoids `std::pow`, whose results differ between C libraries.
inline double log_uniform(Random& random, double low, double high) {
  const int octaves = std::ilogb(high / low);
  for (;;) {
    const int octave = random.whole(0, octaves);
    const double value = std::ldexp(low * random.between(1, 2), octave);
    if (value <= high) return value;
  }
}

template <class T, std::size_t N>
T one_of(Random& random, const T (&choices)[N]) {
  return choices[random.whole(0, N - 1)];
}

/// A point of the box from -`half` to `half`.
template <int D>
Vec<D> random_point(Random& random, Vec<D> half) {
  for (int axis = 0; axis < D; ++axis) half[axis] = random.between(-half[axis], half[axis]);
  return half;
}

template <int D>
Vec<D> random_direction(Random& random) {
  return normalized(random_point(random, extents<D>(1, 1, 1)));
}

/// The scale and offset that put a level, made in metres near the origin, into the world.
template <int D>
struct Placement {
  static constexpr double furthest = 1e6;

  Placement() = default;
  explicit Placement(Random& random)
      : scale(one_in(random, 2) ? one_of(random, {0.01, 1.0, 100.0})
                                : log_uniform(random, 0.01, 100)),
        offset(random_direction<D>(random)) {
    offset = offset * one_of(random, {0.0, log_uniform(random, 1, furthest), furthest});
  }

  [[nodiscard]] Vec<D> to_world(Vec<D> point) const { return offset + point * scale; }
  [[nodiscard]] Vec<D> to_level(Vec<D> point) const { return (point - offset) / scale; }

  double scale = 1;
  Vec<D> offset;
};

}  // namespace surefoot::app::soak
