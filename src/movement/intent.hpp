// From input to velocity: acceleration, jumps and gravity. Nothing here knows of geometry, and
// all of it is integrated exactly, so that the tick rate changes nothing.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

// The vertical part of a stride in the air.
struct Arc {
  double rise = 0, drop = 0;
};

// A character's velocity, in its parts, during one move.
template <int D>
class Intent {
 public:
  Intent(const Profile<D>& profile, CharacterState<D>& state, const CharacterInput<D>& input);

  // No stride of this move is faster on the level.
  double top_speed() const;
  double vertical_speed() const { return vertical_; }
  // The level velocity that the game asks for, by input and by shoves.
  Vec<D> push() const { return wanted_ + memory_.impulse; }

  // Starts a jump if one is asked for and allowed, and cuts one short if its button is up.
  bool jump(bool grounded, double dt);

  // Whether it now falls through one-sided floors.
  bool drops_through(double dt);

  // The level displacement of the next `dt` seconds.
  Vec<D> stride(bool grounded, double dt);
  // The direction that it wants, if a stride leads that way under its own power. Otherwise zero.
  Vec<D> aim(Vec<D> stride) const;
  Arc fly(double dt);

  void meet_walls(std::span<const Limit<D>> walls);
  void halt() { walking_ = memory_.impulse = memory_.inherited = memory_.takeoff = {}; }
  void meet_ceiling();
  void slide(double share);
  void land();
  void leave_ground();
  void inherit(Vec<D> platform_velocity);

  // Writes the velocity back and runs the timers.
  void finish(bool grounded, double dt);
  // Tells the game of a jump, a landing and a bumped head.
  void report(CharacterMove<D>& move) const;

 private:
  Arc fall(double dt);

  const Profile<D>& profile_;
  const CharacterDef<D>& def_;
  const Vec<D> up_;
  CharacterState<D>& state_;
  CharacterMemory<D>& memory_;
  const CharacterInput<D>& input_;
  Vec<D> wanted_, walking_;
  double vertical_;
  double landing_speed_ = 0;
  bool jumped_ = false, landed_ = false, bumped_head_ = false;
};

// Brings `velocity` toward `target` at `rate`, and returns the way gone meanwhile.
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

template <int D>
inline Intent<D>::Intent(const Profile<D>& profile, CharacterState<D>& state,
                         const CharacterInput<D>& input)
    : profile_(profile),
      def_(profile.def()),
      up_(profile.up()),
      state_(state),
      memory_(state.memory),
      input_(input),
      wanted_(reject(input.velocity, profile.up())),
      walking_(reject(state.velocity, profile.up()) - memory_.impulse - memory_.inherited),
      vertical_(state.grounded ? 0 : dot(state.velocity, profile.up())) {}

template <int D>
inline double Intent<D>::top_speed() const {
  double walking = norm_squared(wanted_);
  if (def_.feel.acceleration < unlimited || def_.feel.air_control < 1) {
    walking = max(walking, max(norm_squared(walking_), norm_squared(memory_.takeoff)));
  }
  if (memory_.impulse == Vec<D>{} && memory_.inherited == Vec<D>{}) return sqrt(walking);
  return sqrt(walking) + norm(memory_.impulse) + norm(memory_.inherited);
}

template <int D>
inline Vec<D> Intent<D>::stride(bool grounded, double dt) {
  const Feel& feel = def_.feel;
  const bool in_control = grounded || feel.air_control >= 1;
  const Vec<D> target =
      in_control ? wanted_ : memory_.takeoff + (wanted_ - memory_.takeoff) * feel.air_control;
  const Vec<D> walked = approach(walking_, target, feel.acceleration, dt);
  if (!grounded) return walked + (memory_.impulse + memory_.inherited) * dt;
  return walked + approach(memory_.impulse, {}, def_.ground_friction, dt);
}

template <int D>
inline Vec<D> Intent<D>::aim(Vec<D> stride) const {
  // Without momentum the stride is the aim, and no wall can turn it back.
  const bool drifts = def_.feel.acceleration < unlimited;
  const bool is_own = memory_.impulse == Vec<D>{} && memory_.inherited == Vec<D>{};
  return drifts && is_own && dot(stride, wanted_) > 0 ? unit_or(wanted_, {}) : Vec<D>{};
}

template <int D>
inline void Intent<D>::finish(bool grounded, double dt) {
  state_.velocity = walking_ + memory_.impulse + memory_.inherited + up_ * vertical_;
  memory_.buffer_left = max(memory_.buffer_left - dt, 0);
  memory_.drop_left = grounded ? 0 : max(memory_.drop_left - dt, 0);
  if (grounded) {
    // The move in which it leaves the ground takes one tick off again.
    memory_.coyote_left = def_.feel.coyote_time > 0 ? def_.feel.coyote_time + dt / 2 : 0;
  } else {
    memory_.coyote_left = max(memory_.coyote_left - dt, 0);
  }
  if (def_.feel.eye_smoothing_time > 0) {
    const double x = dt / def_.feel.eye_smoothing_time;
    state_.eye_offset /= 1 + x * (1 + x * (0.5 + x / 6));  // Close to e^x, and the same everywhere.
    if (abs(state_.eye_offset) < profile_.radius() * tolerance::negligible) state_.eye_offset = 0;
  } else {
    state_.eye_offset = 0;
  }
}

// Gives a character a velocity from outside.
template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);
template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity);

// Keeps a state sound when its character's up direction changes, as on a small planet.
template <int D>
void turn_upright(const Profile<D>& before, const Profile<D>& after, CharacterState<D>& state);

}  // namespace surefoot::detail::movement
