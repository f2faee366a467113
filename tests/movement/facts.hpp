// What two moves must share to count as the same.
#pragma once

#include <tuple>

#include <surefoot/character.hpp>

namespace surefoot::test {

template <int D>
auto facts_of(const CharacterMove<D>& move) {
  const auto& memory = move.memory;
  return std::tie(move.position, move.velocity, move.grounded, move.stuck, move.crushed,
                  move.ground.body, move.ground.primitive, move.ground.material, move.ground.point,
                  move.ground.normal, move.eye_offset, memory.impulse, memory.takeoff,
                  memory.support, memory.foothold, memory.foothold_normal, memory.setback,
                  memory.slipped, memory.lost_way, memory.clock, memory.ground_pose.position,
                  memory.slide, memory.coyote_left, move.jumped, move.landed, move.landing_speed,
                  move.bumped_head, move.touch_count, move.touch_list[0].point);
}

}  // namespace surefoot::test
