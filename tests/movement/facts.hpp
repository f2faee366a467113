// What two moves must share to count as the same.
#pragma once

#include <tuple>

#include <surefoot/packed_state.hpp>

namespace surefoot::test {

template <int D>
auto facts_of(const CharacterMove<D>& move) {
  const PackedState packed = pack_state(move);
  return std::tuple(move.position, move.velocity, move.ground.point, move.ground.normal,
                    move.jumped, move.landed, move.landing_speed, move.bumped_head,
                    move.touch_count, move.touch_list[0].point, packed.storage);
}

}  // namespace surefoot::test
