// Constants and helpers that the movement tests share.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <tuple>

#include <surefoot/packed_state.hpp>

namespace surefoot::test {

inline constexpr double tick = 1.0 / 60;
// In metres: a little more than the skin, the gap that a character keeps from surfaces.
inline constexpr double near = 0.002;

// How many seeds a property test tries. Set SUREFOOT_SEEDS for a longer run.
inline int seed_count(int usual) {
  const char* wanted = std::getenv("SUREFOOT_SEEDS");
  return wanted != nullptr ? std::atoi(wanted) : usual;
}

// The fields that must be equal for two moves to count as identical.
template <int D>
auto fields_of(const CharacterMove<D>& move) {
  const PackedState packed = pack_state(move);
  return std::tuple(move.position, move.velocity, move.ground.point, move.ground.normal,
                    move.jumped, move.landed, move.landing_speed, move.bumped_head,
                    move.touch_count, move.touch_list[0].point, move.touch_list[0].material,
                    packed.storage);
}

}  // namespace surefoot::test
