// Reads and writes `CharacterMemory::slope`, which is kept in floats.
#pragma once

#include <surefoot/character.hpp>

#include "math/vector.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail::movement {

template <int D>
Vec<D> in_floats(Vec<D> v) {
  for (int axis = 0; axis < D; ++axis) v[axis] = static_cast<float>(v[axis]);
  return v;
}

template <int D>
Vec<D> slope_in(const CharacterMemory<D>& memory) {
  Vec<D> slope;
  for (int axis = 0; axis < D; ++axis) slope[axis] = memory.slope[static_cast<std::size_t>(axis)];
  return slope;
}

template <int D>
void store_slope(CharacterMemory<D>& memory, Vec<D> slope) {
  for (int axis = 0; axis < D; ++axis) {
    memory.slope[static_cast<std::size_t>(axis)] = static_cast<float>(slope[axis]);
  }
}

// The level part of its velocity that comes from sliding down a steep face.
template <int D>
Vec<D> sliding_velocity(const CharacterState<D>& state, Vec<D> up, double vertical_speed) {
  if (state.grounded || vertical_speed >= 0) return {};
  const Vec<D> slip = slope_in(state.memory);
  const double descent = dot(slip, up);
  return descent < -tolerance::slope_cosine ? reject(slip, up) * (vertical_speed / descent) : Vec<D>{};
}

}  // namespace surefoot::detail::movement
