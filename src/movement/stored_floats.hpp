// Reads and writes the vectors of a character's memory that are kept in floats.
#pragma once

#include <surefoot/character.hpp>

#include "math/vector.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail::movement {

template <int D>
std::array<float, D> to_floats(Vec<D> v) {
  std::array<float, D> floats = {};
  for (int axis = 0; axis < D; ++axis) floats[axis] = static_cast<float>(v[axis]);
  return floats;
}

template <int D, class Number>
Vec<D> from_stored(const std::array<Number, D>& stored) {
  Vec<D> v;
  for (int axis = 0; axis < D; ++axis) v[axis] = stored[axis];
  return v;
}

// Rounded to what floats can hold.
template <int D>
Vec<D> in_floats(Vec<D> v) {
  return from_stored<D>(to_floats(v));
}

template <int D>
Vec<D> slope_in(const CharacterMemory<D>& memory) {
  return from_stored<D>(memory.slope);
}

template <int D>
void store_slope(CharacterMemory<D>& memory, Vec<D> slope) {
  memory.slope = to_floats(slope);
}

// The horizontal part of its velocity that comes from sliding down a steep face.
template <int D>
Vec<D> sliding_velocity(const CharacterState<D>& state, Vec<D> up, double vertical_speed) {
  if (state.grounded || vertical_speed >= 0) return {};
  const Vec<D> slip = slope_in(state.memory);
  const double descent = dot(slip, up);
  return descent < -tolerance::slope_cosine ? reject(slip, up) * (vertical_speed / descent)
                                            : Vec<D>{};
}

}  // namespace surefoot::detail::movement
