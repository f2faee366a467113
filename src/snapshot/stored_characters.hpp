// The fields of a character in a stored snapshot, for a `ByteWriter` or a `ByteReader`.
#pragma once

#include <surefoot/character.hpp>

namespace surefoot::detail {

// A field that is added to these needs a new version of the format.
static_assert(true ||
              (sizeof(CharacterDef2) == 184 && sizeof(CharacterDef3) == 184 &&
               sizeof(CharacterState2) == 328 && sizeof(CharacterState3) == 440));

// All but `position`, which is in its state.
template <int D, class Bytes, class Def>
void transfer_settings(Bytes& bytes, Def& def) {
  if constexpr (D == 2) {
    bytes(def.size, def.nudge);
  } else {
    bytes(def.radius, def.height);
  }
  bytes(def.shape, def.step, def.slope, def.gravity, def.max_fall_speed, def.ground_friction,
        def.up, def.keep_platform_velocity, def.layers, def.mask, def.user_data);
  auto& feel = def.feel;
  bytes(feel.acceleration, feel.air_control, feel.jump_cut, feel.sine_jump_time, feel.coyote_time,
        feel.jump_buffer_time, feel.eye_smoothing_time);
}

template <class Bytes, class State>
void transfer_state(Bytes& bytes, State& state) {
  bytes(state.position, state.velocity, state.grounded, state.stuck, state.crushed,
        state.eye_offset);
  auto& ground = state.ground;
  bytes(ground.body, ground.part, ground.primitive, ground.material, ground.point, ground.normal);
  auto& memory = state.memory;
  bytes(memory.impulse, memory.inherited, memory.takeoff, memory.support, memory.foothold,
        memory.foothold_normal, memory.setback, memory.ground_pose, memory.clock, memory.slide);
  bytes(memory.coyote_left, memory.buffer_left, memory.buffered_jump, memory.buffered_jump_height,
        memory.sine_height, memory.sine_time, memory.jump_rising, memory.drop_left,
        memory.just_placed, memory.slipped, memory.lost_way);
}

}  // namespace surefoot::detail
