// Velocity integration: acceleration, knockback, jumps and gravity, in the reference frame. Nothing
// here knows of geometry, and all of it is integrated exactly, so the tick rate changes nothing.
#pragma once

#include "movement/context.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot::detail::movement {

// The vertical part of a substep in the air.
struct Arc {
  double rise = 0, drop = 0;
  double drop_speed = 0;  // The downward speed when the drop begins.
};

// Brings `velocity` toward `target` at `rate`, and returns the displacement over `dt`.
template <int D>
inline Vec<D> approach(Vec<D>& velocity, Vec<D> target, double rate, double dt) {
  const Vec<D> change = target - velocity;
  if (rate >= unlimited || change == Vec<D>{}) return (velocity = target) * dt;
  const double needed = norm(change);
  if (needed <= rate * dt) {
    velocity = target;
    return target * dt - change * (needed > 0 ? needed / (2 * rate) : 0);
  }
  const Vec<D> gained = change * (rate * dt / needed);
  velocity += gained;
  return (velocity - gained * 0.5) * dt;
}

// A character's velocity during one move: horizontal walking and knockback, and a vertical speed.
template <int D>
class Velocity {
 public:
  // `friction` is that of its ground.
  Velocity(const Profile<D>& profile, CharacterState<D>& state, const CharacterInput<D>& input,
           double friction);

  bool only_slides() const { return input_.mode == MoveMode::slide; }
  // A jump out of flight rises under gravity.
  bool flies() const {
    return (input_.mode == MoveMode::fly || input_.mode == MoveMode::climb) &&
           !memory_.jumped_from_flight && !profile_.is_top_down();
  }
  bool climbs() const { return flies() && input_.mode == MoveMode::climb; }
  bool is_weightless() const { return flies() || def_.gravity == 0; }

  void set_friction(double friction) { friction_ = friction; }

  // An upper bound on the horizontal speed in this move.
  double top_speed() const;
  double vertical_speed() const { return vertical_; }
  Vec<D> wanted() const { return wanted_; }
  // The same, but zero while knockback moves it too.
  Vec<D> own_wish() const { return memory_.knockback == Vec<D>{} ? wanted_ : Vec<D>{}; }

  // Reads the jump button, and returns whether a jump is buffered.
  bool wants_jump(double dt) {
    if (input_.jump > 0 || input_.jump_height > 0 || memory_.jump_rising) read_jump_button(dt);
    return memory_.buffer_left > 0 && !only_slides() && !profile_.is_top_down();
  }
  // Starts the buffered jump. False if no speed would reach its height.
  bool jump();
  // Wall jump: `away` is the wall's horizontal normal.
  void kick_off(Vec<D> away);

  // Whether the character now falls through one-way platforms.
  bool drops_through(double dt) {
    if (input_.drop_through) start_drop(dt);
    return input_.drop_through || memory_.drop_left > 0;
  }

  // The horizontal displacement of the next `dt` seconds.
  Vec<D> horizontal_step(bool grounded, double dt);
  Arc vertical_step(double dt);
  // The whole displacement, in flight.
  Vec<D> flight_step(double dt);
  // The input's direction, if the character has momentum but no knockback and `step` leads along
  // the input. Otherwise zero. See jitter.hpp.
  Vec<D> aim(Vec<D> step) const;

  void meet_walls(std::span<const ConstraintPlane<D>> walls);
  void meet_in_flight(std::span<const ConstraintPlane<D>> planes);
  void halt() { walking_ = memory_.knockback = memory_.takeoff = {}; }
  void meet_ceiling();
  // The character slides down a steep face in the direction `slip`, or falls freely if that is
  // zero.
  void slide(Vec<D> slip);
  // The fraction of gravity that speeds the descent: the square of the slope's sine.
  double gravity_share() const { return gravity_share_; }
  // The downward speed after `fallen` of the arc's drop.
  double speed_after(const Arc& arc, double fallen) const;
  void land();
  void leave_ground(bool jumped);
  // The same motion, seen from a frame that is faster by this much.
  void change_frame(Vec<D> faster);

  // Writes the velocity back and runs the timers.
  void finish(bool grounded, double dt);

 private:
  void read_jump_button(double dt);
  void start_drop(double dt);
  void split_knockback();
  Vec<D> step_with_knockback(Vec<D> target, double rate, bool grounded, double dt);
  Arc fall(double dt);
  void run_timers(bool is_supported, double dt);

  const Profile<D>& profile_;
  const CharacterDef<D>& def_;
  const Vec<D> up_;
  CharacterState<D>& state_;
  CharacterMemory<D>& memory_;
  const CharacterInput<D>& input_;
  double friction_;
  Vec<D> wanted_, walking_;
  double vertical_ = 0;
  double lift_ = 0;  // In flight, the part of `vertical_` that is knockback.
  Vec<D> slip_;
  double gravity_share_ = 1;
};

template <int D>
inline Velocity<D>::Velocity(const Profile<D>& profile, CharacterState<D>& state,
                             const CharacterInput<D>& input, double friction)
    : profile_(profile),
      def_(profile.def()),
      up_(profile.up()),
      state_(state),
      memory_(state.memory),
      input_(input),
      friction_(friction),
      wanted_(reject(input.velocity, up_)),
      walking_(reject(state.velocity, up_) - memory_.knockback) {
  if (memory_.knockback != Vec<D>{}) split_knockback();
  if (only_slides()) {
    halt();
    walking_ = wanted_;
    vertical_ = dot(input.velocity, up_);
    memory_.sine_height = 0;
    memory_.jump_rising = false;
  } else if (!state.grounded) {
    vertical_ = dot(state.velocity, up_);
    walking_ -= sliding_velocity(state, up_, vertical_);
    slip_ = slope_in(memory_);
    if (dot(slip_, up_) < 0) gravity_share_ = min(square(dot(slip_, up_)), 1);
  }
}

template <int D>
inline double Velocity<D>::top_speed() const {
  double walking = norm_squared(flies() ? input_.velocity + up_ * lift_ : wanted_);
  if (min(def_.feel.acceleration, friction_) < unlimited || def_.feel.air_control < 1) {
    walking = max(walking, max(norm_squared(walking_), norm_squared(memory_.takeoff)));
  }
  return memory_.knockback == Vec<D>{} ? sqrt(walking) : sqrt(walking) + norm(memory_.knockback);
}

template <int D>
inline Vec<D> Velocity<D>::horizontal_step(bool grounded, double dt) {
  if (only_slides()) return (walking_ = wanted_) * dt;
  const Feel& feel = def_.feel;
  const bool in_control = grounded || feel.air_control >= 1;
  const Vec<D> target =
      in_control ? wanted_ : memory_.takeoff + (wanted_ - memory_.takeoff) * feel.air_control;
  const double rate = grounded ? min(feel.acceleration, friction_) : feel.acceleration;
  if (memory_.knockback != Vec<D>{}) return step_with_knockback(target, rate, grounded, dt);
  return approach(walking_, target, rate, dt);
}

template <int D>
inline Vec<D> Velocity<D>::aim(Vec<D> step) const {
  // Without momentum the step is the aim, and no wall can turn it back.
  const bool drifts = min(def_.feel.acceleration, friction_) < unlimited;
  return drifts && memory_.knockback == Vec<D>{} && dot(step, wanted_) > 0 ? unit_or(wanted_, {})
                                                                           : Vec<D>{};
}

inline float counted_down(float seconds, double dt) {
  return static_cast<float>(max(seconds - dt, 0));
}

template <int D>
inline void Velocity<D>::finish(bool grounded, double dt) {
  state_.velocity = walking_ + memory_.knockback;
  if (grounded) {
    memory_.takeoff = {};
  } else {
    store_slope(memory_, slip_);
    state_.velocity += up_ * vertical_ + sliding_velocity(state_, up_, vertical_);
  }
  if (memory_.knockback == Vec<D>{}) memory_.knockback_is_set = memory_.kicked_off = false;
  if (memory_.sine_height <= 0) memory_.sine_time = 0;
  if (flies()) {
    leave_ground(false);
    if (!grounded) memory_.knockback += up_ * lift_;
  }
  if (dt > 0) run_timers(grounded || flies(), dt);
  if (grounded || vertical_ <= 0) memory_.jumped_from_flight = false;
}

template <int D>
inline void Velocity<D>::run_timers(bool is_supported, double dt) {
  const Feel& feel = def_.feel;
  if (memory_.buffer_left > 0) memory_.buffer_left = counted_down(memory_.buffer_left, dt);
  if (memory_.buffer_left == 0) memory_.buffered_jump = memory_.buffered_jump_height = 0;
  if (is_supported) {
    memory_.drop_left = 0;
    memory_.air_jumps_used = 0;
    // The move in which the character leaves the ground takes one tick off again.
    memory_.coyote_left = feel.coyote_time > 0 ? static_cast<float>(feel.coyote_time + dt / 2) : 0;
  } else {
    memory_.drop_left = counted_down(memory_.drop_left, dt);
    memory_.coyote_left = counted_down(memory_.coyote_left, dt);
  }
  double& offset = state_.eye_offset;
  if (offset == 0) return;
  const double x = feel.eye_smoothing_time > 0 ? dt / feel.eye_smoothing_time : max_coordinate;
  offset /= 1 + x * (1 + x * (0.5 + x / 6));  // Approximates e^x deterministically.
  // A float packs smaller.
  offset = abs(offset) < profile_.radius() * tolerance::negligible ? 0 : static_cast<float>(offset);
}

}  // namespace surefoot::detail::movement
