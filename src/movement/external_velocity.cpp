#include "movement/external_velocity.hpp"

#include "movement/stored_floats.hpp"

namespace surefoot::detail::movement {
namespace {

// The game may have kept the velocity in floats.
bool is_changed(double change, double speed) {
  return abs(change) > speed * tolerance::float_direction;
}

// Ends a slide down a steep face, and keeps its horizontal velocity as knockback.
template <int D>
void end_slide(CharacterState<D>& state, Vec<D> up) {
  if (state.grounded) return;
  state.memory.knockback += sliding_velocity(state, up, dot(state.velocity, up));
  state.memory.slope = {};
}

// Leaves `riding` set, so that the next move inherits the ground's velocity.
template <int D>
void lift_off(const Profile<D>& profile, CharacterState<D>& state) {
  CharacterMemory<D>& memory = state.memory;
  if (state.grounded) {
    if (profile.def().feel.air_control < 1) memory.takeoff = state.velocity - memory.knockback;
    state.grounded = memory.on_face = false;
    state.ground = {.material = state.ground.material};
    memory.slope = {};
    memory.foothold = 0;
  }
  memory.coyote_left = 0;
}

// Ends the jump that a new vertical speed replaces.
template <int D>
void change_vertical(const Profile<D>& profile, CharacterState<D>& state, bool is_upward) {
  if (is_upward) lift_off(profile, state);
  state.memory.sine_height = state.memory.sine_time = 0;
  state.memory.jump_rising = false;
}

}  // namespace

template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity) {
  const Vec<D> up = profile.up();
  const double speed = max(norm(velocity), norm(state.velocity));
  const Vec<D> change = velocity - state.velocity;
  if (!is_changed(largest(abs(change)), speed)) return;
  end_slide(state, up);
  CharacterMemory<D>& memory = state.memory;
  double lift = dot(memory.knockback, up);
  memory.knockback -= up * lift;
  if (is_changed(dot(change, up), speed)) {
    lift = dot(velocity, up);
    change_vertical(profile, state, lift > 0);
  }
  const Vec<D> horizontal = reject(velocity, up);
  const Vec<D> horizontal_change = reject(change, up);
  if (is_changed(largest(abs(horizontal_change)), speed)) {
    for (int axis = 0; axis < D; ++axis) {
      if (!is_changed(horizontal_change[axis], speed)) continue;
      memory.knockback[axis] = horizontal[axis];
      memory.takeoff[axis] = 0;
    }
    memory.knockback = reject(memory.knockback, up);
    memory.takeoff = reject(memory.takeoff, up);
    if (!is_changed(norm(memory.knockback), speed)) memory.knockback = {};
    memory.knockback_is_set = memory.knockback != Vec<D>{};
    memory.kicked_off = false;
  }
  if (!state.grounded) memory.knockback += up * lift;
  state.velocity = state.grounded ? horizontal : velocity;
}

template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity) {
  if (velocity == Vec<D>{}) return;
  const Vec<D> up = profile.up();
  end_slide(state, up);
  if (is_changed(dot(velocity, up), norm(velocity))) {
    change_vertical(profile, state, dot(velocity, up) > 0);
  }
  const Vec<D> added = state.grounded ? reject(velocity, up) : velocity;
  state.memory.knockback += added;
  state.memory.kicked_off = false;
  state.velocity += added;
}

template <int D>
void stop(CharacterState<D>& state) {
  CharacterMemory<D>& memory = state.memory;
  state.velocity = memory.knockback = memory.takeoff = {};
  if (!state.grounded) memory.slope = {};
  memory.sine_height = memory.sine_time = 0;
  memory.jump_rising = memory.knockback_is_set = memory.kicked_off = false;
}

#define SUREFOOT_INSTANTIATE(D)                                              \
  template void set_velocity(const Profile<D>&, CharacterState<D>&, Vec<D>); \
  template void add_velocity(const Profile<D>&, CharacterState<D>&, Vec<D>); \
  template void stop(CharacterState<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
