// A character in a stored snapshot of version 1. The order of its fields never changes.
#pragma once

#include <surefoot/character.hpp>

#include "base/bytes.hpp"
#include "movement/reference_frame.hpp"
#include "movement/stored_floats.hpp"
#include "snapshot/stored_shapes.hpp"

namespace surefoot::detail {

// What the solver of simulation version 1 handed from one move to the next.
template <int D>
struct MemoryVersion1 {
  Vec<D> impulse;    // The level part of the velocity that the game gave it.
  Vec<D> inherited;  // The level part of the velocity that a platform gave it.
  Vec<D> takeoff;    // Its walking velocity when it left the ground.
  Vec<D> support;    // The direction in which the ground holds it up.
  // The point that steps are measured from, relative to its position, and the normal there.
  Vec<D> foothold, foothold_normal;
  Vec<D> last_slip;         // Where it last slipped, relative to its position.
  Pose<D> ground_pose;      // Where the ground's body was.
  std::uint64_t clock = 0;  // How many moves of bodies it has handled.
  double slide = 1;         // The fraction of its falling speed that a steep face lets through.
  double coyote_left = 0, buffer_left = 0, buffered_jump = 0, buffered_jump_height = 0;
  double sine_height = 0, sine_time = 0;  // A sine jump that is under way.
  bool jump_rising = false;               // `Feel::jump_cut` still applies.
  double drop_left = 0;                   // How much longer it falls through one-sided floors.
  bool just_placed = false;               // It has not moved since it was added or teleported.
  bool slipped = false, lost_way = false;

  // Numbers are checked here, as the conversion may drop them. The bound is loose: some vectors
  // were allowed 16 times the range of a coordinate.
  void read(ByteReader& in) {
    constexpr const char* error_text =
        "the state holds a number that is not finite or out of range";
    const auto numbers = [&in](auto&... fields) {
      ((in(fields), in.require(in_range(fields / 16), error_text)), ...);
    };
    numbers(impulse, inherited, takeoff, support, foothold, foothold_normal, last_slip);
    in(ground_pose, clock);
    in.require(checked(ground_pose).error());
    numbers(slide, coyote_left, buffer_left, buffered_jump, buffered_jump_height, sine_height,
            sine_time);
    in(jump_rising);
    numbers(drop_left);
    in(just_placed, slipped, lost_way);
  }
};

// Completes `state`, which holds the public fields of version 1. The caller checks the result.
template <int D>
void convert_version_1(const MemoryVersion1<D>& old, const movement::Profile<D>& profile,
                       CharacterState<D>& state) {
  CharacterMemory<D>& memory = state.memory;
  memory.knockback = old.impulse;
  memory.coyote_left = static_cast<float>(old.coyote_left);
  memory.buffer_left = static_cast<float>(old.buffer_left);
  memory.drop_left = static_cast<float>(old.drop_left);
  memory.buffered_jump = old.buffered_jump;
  memory.buffered_jump_height = old.buffered_jump_height;
  memory.sine_height = old.sine_height;
  memory.sine_time = old.sine_time;
  memory.jump_rising = old.jump_rising;
  memory.just_placed = old.just_placed;
  if (!state.grounded) {
    memory.takeoff = old.takeoff;
    state.frame_velocity = old.inherited;
    state.velocity -= old.inherited;
    return;
  }
  movement::anchor_to(state.ground.body, old.ground_pose, profile.pivot(), state);
  if (old.support != profile.up()) movement::store_slope(memory, old.support);
  memory.foothold = static_cast<float>(dot(old.foothold - profile.feet(), profile.up()));
  if (dot(state.ground.normal, profile.up()) <= 0) state.ground.normal = old.foothold_normal;
}

// Later settings keep their defaults.
template <int D>
void read_version_1(ByteReader& in, CharacterDef<D>& def, CharacterState<D>& state,
                    movement::BodyClock& clock) {
  if constexpr (D == 2) {
    in(def.size, def.nudge);
  } else {
    in(def.radius, def.height);
  }
  in(def.shape, def.step, def.slope, def.gravity, def.max_fall_speed, def.ground_friction, def.up,
     def.keep_platform_velocity, def.layers, def.mask, def.user_data);
  Feel& feel = def.feel;
  in(feel.acceleration, feel.air_control, feel.jump_cut, feel.sine_jump_time, feel.coyote_time,
     feel.jump_buffer_time, feel.eye_smoothing_time);

  in(state.position, state.velocity, state.grounded, state.stuck, state.crushed, state.eye_offset);
  Touch<D>& ground = state.ground;
  in(ground.body, ground.part, ground.primitive, ground.material, ground.point, ground.normal);

  MemoryVersion1<D> memory;
  memory.read(in);
  if (!in) return;
  const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
  if (!in.require(profile.error())) return;
  convert_version_1(memory, *profile, state);
  // `set_state` could give it the count of another world.
  if (memory.clock < clock.handled) clock = {memory.clock, memory.clock, 0};
}

}  // namespace surefoot::detail
