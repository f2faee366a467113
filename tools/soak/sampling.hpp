// The soak's random choices. Draw one number to a statement, or within braces: the order of a
// call's arguments is not fixed.
#pragma once

#include <cmath>
#include <cstddef>

#include <surefoot/math.hpp>

#include "common/random.hpp"

namespace surefoot::app::soak {

inline bool one_in(Random& random, int count) { return random.whole(1, count) == 1; }

/// About as likely in each octave. `std::pow` would make a seed mean another thing on another libm.
inline double any_octave(Random& random, double low, double high) {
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
Vec<D> any_point(Random& random, Vec<D> half) {
  for (int axis = 0; axis < D; ++axis) half[axis] = random.between(-half[axis], half[axis]);
  return half;
}

template <int D>
Vec<D> any_direction(Random& random) {
  Vec<D> v;
  for (int axis = 0; axis < D; ++axis) v[axis] = random.between(-1, 1);
  return normalized(v);
}

/// How a level that is in metres and near its own origin is set into the world.
template <int D>
struct Siting {
  static constexpr double furthest = 1e6;

  Siting() = default;
  explicit Siting(Random& random)
      : size(one_in(random, 2) ? one_of(random, {0.01, 1.0, 100.0})
                               : any_octave(random, 0.01, 100)),
        place(any_direction<D>(random)) {
    place = place * one_of(random, {0.0, any_octave(random, 1, furthest), furthest});
  }

  [[nodiscard]] Vec<D> to_world(Vec<D> point) const { return place + point * size; }
  [[nodiscard]] Vec<D> to_level(Vec<D> point) const { return (point - place) / size; }

  double size = 1;
  Vec<D> place;
};

}  // namespace surefoot::app::soak
