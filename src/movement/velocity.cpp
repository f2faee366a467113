#include "movement/velocity.hpp"

namespace surefoot::detail::movement {
namespace {

// `left`, or zero if it is only a rounding error of `before`. The knockback rules test for exactly
// zero.
template <int D>
Vec<D> without_rounding(Vec<D> left, Vec<D> before) {
  return norm_squared(left) > norm_squared(before) * square(tolerance::float_direction) ? left
                                                                                        : Vec<D>{};
}

}  // namespace

// Leaves the knockback horizontal for the move. Its vertical part matters only in flight, where the
// input would otherwise replace it at once.
template <int D>
void Velocity<D>::split_knockback() {
  const double lift = dot(memory_.knockback, up_);
  memory_.knockback = without_rounding(memory_.knockback - up_ * lift, memory_.knockback);
  walking_ += up_ * lift;
  if (flies() && !state_.grounded) lift_ = lift;
}

template <int D>
void Velocity<D>::read_jump_button(double dt) {
  const Feel& feel = def_.feel;
  if (input_.jump > 0 || input_.jump_height > 0) {
    memory_.buffered_jump = input_.jump;
    memory_.buffered_jump_height = input_.jump_height;
    // Half a tick absorbs rounding. The smallest float keeps the jump however small `dt` is.
    memory_.buffer_left =
        static_cast<float>(max(feel.jump_buffer_time + dt / 2, std::numeric_limits<float>::min()));
  }
  if (memory_.jump_rising && !input_.jump_held && feel.jump_cut < 1) {
    if (vertical_ > 0) vertical_ *= feel.jump_cut;
    memory_.jump_rising = false;
    memory_.sine_height = 0;
  }
}

template <int D>
bool Velocity<D>::jump() {
  if (flies() && def_.gravity == 0) return false;  // The rise would never end.
  const double height = memory_.buffered_jump_height;
  const double speed = height > 0 ? sqrt(2 * def_.gravity * height) : memory_.buffered_jump;
  if (def_.feel.sine_jump_time > 0 && (height > 0 || def_.gravity > 0)) {
    memory_.sine_height =
        height > 0 ? height : min(square(speed) / (2 * def_.gravity), max_coordinate);
    memory_.sine_time = 0;
  } else if (speed <= 0) {
    return false;
  }
  slide({});
  vertical_ = speed;
  memory_.buffer_left = memory_.coyote_left = 0;
  memory_.jumped_from_flight = flies();
  memory_.jump_rising = true;
  return true;
}

template <int D>
void Velocity<D>::kick_off(Vec<D> away) {
  const ConstraintPlane<D> wall = {away};
  meet_walls({&wall, 1});
  walking_ = reject(walking_, away);
  memory_.takeoff = reject(memory_.takeoff, away);
  memory_.knockback = reject(memory_.knockback, away) + away * def_.feel.wall_jump_speed;
  memory_.knockback_is_set = memory_.kicked_off = true;
}

// One tap lasts until the character has sunk into the platform, which then lets it pass anyway.
template <int D>
void Velocity<D>::start_drop(double dt) {
  if (def_.gravity <= 0) return;
  const double depth =
      profile_.radius() * (tolerance::sole_depth + tolerance::skin * tolerance::resting_skins);
  const double seconds = sqrt(2 * depth / def_.gravity) + 2 * dt;
  memory_.drop_left = static_cast<float>(min(seconds, max_coordinate));
}

template <int D>
Vec<D> Velocity<D>::step_with_knockback(Vec<D> target, double rate, bool grounded, double dt) {
  Vec<D>& knockback = memory_.knockback;
  if (memory_.knockback_is_set) {
    const Vec<D> along = unit_or(knockback, {});
    // Steering that acts at once would undo a wall jump. So it waits for the top of the jump.
    if (memory_.kicked_off && rate >= unlimited && dot(target, along) < 0) {
      if (vertical_ > 0) {
        target = reject(target, along);
      } else {
        if (def_.feel.air_control < 1) memory_.takeoff += knockback;
        knockback = {};
      }
    }
    target -= along * clamp(dot(target, along), 0, norm(knockback));
  }
  // Once walking has reached its target speed, the spare acceleration cancels opposing knockback.
  const double steering = grounded ? rate : rate * def_.feel.air_control;
  const double spare = rate < unlimited && steering > 0 ? dt - norm(target - walking_) / rate : 0;
  Vec<D> displacement = approach(walking_, target, rate, dt);
  displacement += approach(knockback, {}, grounded ? min(def_.ground_friction, friction_) : 0, dt);
  const Vec<D> ahead = unit_or(wanted_, {});
  if (const double worn = min(-dot(knockback, ahead), spare * steering); worn > 0) {
    knockback += ahead * worn;
    displacement += ahead * (worn * (spare - worn / (2 * steering)));
  }
  return displacement;
}

template <int D>
Vec<D> Velocity<D>::flight_step(double dt) {
  slide({});
  memory_.sine_height = 0;
  memory_.jump_rising = false;
  Vec<D> own = walking_ + up_ * (vertical_ - lift_);
  Vec<D> knockback = memory_.knockback + up_ * lift_;
  const Vec<D> displacement = approach(own, input_.velocity, def_.feel.acceleration, dt) +
                              approach(knockback, {}, def_.ground_friction, dt);
  walking_ = reject(own, up_);
  memory_.knockback = reject(knockback, up_);
  lift_ = dot(knockback, up_);
  vertical_ = dot(own, up_) + lift_;
  return displacement;
}

template <int D>
Arc Velocity<D>::vertical_step(double dt) {
  if (only_slides()) {
    slide({});
    vertical_ = dot(input_.velocity, up_);
    return {max(vertical_, 0) * dt, max(-vertical_, 0) * dt, max(-vertical_, 0)};
  }
  const double duration = def_.feel.sine_jump_time;
  if (memory_.sine_height <= 0 || duration <= memory_.sine_time) return fall(dt);
  const double start = memory_.sine_time;
  memory_.sine_time = min(start + dt, duration);
  const SineCosine now = sine_cosine(90 * memory_.sine_time / duration);
  const double rise = memory_.sine_height * (now.sin - sine_cosine(90 * start / duration).sin);
  vertical_ = min(memory_.sine_height * now.cos * (pi / 2) / duration, max_coordinate);
  if (memory_.sine_time < duration) return {rise};
  memory_.sine_height = 0;
  return {rise, fall(max(start + dt - duration, 0)).drop};
}

template <int D>
Arc Velocity<D>::fall(double dt) {
  Arc arc;
  if (vertical_ > 0) {
    slide({});
    if (vertical_ > def_.gravity * dt) {
      arc.rise = (vertical_ - def_.gravity * dt / 2) * dt;
      vertical_ -= def_.gravity * dt;
      return arc;
    }
    arc.rise = square(vertical_) / (2 * def_.gravity);
    dt -= vertical_ / def_.gravity;
    vertical_ = 0;
  }
  memory_.jump_rising = false;
  const double gravity = def_.gravity * gravity_share_;
  const double cap = min(def_.max_fall_speed, max_coordinate);
  const double speed = min(-vertical_, cap);
  const double speeding_up = speed + gravity * dt > cap ? (cap - speed) / gravity : dt;
  const double end_speed = min(speed + gravity * dt, cap);
  arc.drop = (speed + end_speed) / 2 * speeding_up + end_speed * (dt - speeding_up);
  arc.drop_speed = speed;
  vertical_ = -end_speed;
  return arc;
}

template <int D>
double Velocity<D>::speed_after(const Arc& arc, double fallen) const {
  const double gained = only_slides() ? 0 : 2 * def_.gravity * gravity_share_ * max(fallen, 0);
  return min(sqrt(square(arc.drop_speed) + gained), max(-vertical_, 0));
}

template <int D>
void Velocity<D>::meet_walls(std::span<const ConstraintPlane<D>> walls) {
  if (walls.empty()) return;
  const Vec<D> whole = walking_ + memory_.knockback;
  walking_ = clip_to_planes(walking_, walls);
  // Knockback that walking into the wall has cancelled must not return.
  if (memory_.knockback != Vec<D>{}) {
    memory_.knockback = without_rounding(
        clip_to_planes(clip_to_planes(whole, walls) - walking_, walls), memory_.knockback);
  }
  if (memory_.takeoff != Vec<D>{}) memory_.takeoff = clip_to_planes(memory_.takeoff, walls);
}

template <int D>
void Velocity<D>::meet_in_flight(std::span<const ConstraintPlane<D>> planes) {
  if (planes.empty()) return;
  const Vec<D> whole = clip_to_planes(walking_ + memory_.knockback + up_ * vertical_, planes);
  const Vec<D> before = memory_.knockback + up_ * lift_;
  const Vec<D> knockback = without_rounding(clip_to_planes(before, planes), before);
  memory_.knockback = without_rounding(reject(knockback, up_), before);
  lift_ = dot(knockback, up_);
  walking_ = reject(whole, up_) - memory_.knockback;
  vertical_ = dot(whole, up_);
}

template <int D>
void Velocity<D>::meet_ceiling() {
  vertical_ = min(vertical_, 0);
  memory_.sine_height = 0;
  memory_.jump_rising = false;
}

// Hitting a flatter face removes the velocity into that face. A steeper face removes nothing.
template <int D>
void Velocity<D>::slide(Vec<D> slip) {
  const double share = slip == Vec<D>{} ? 1 : min(square(dot(slip, up_)), 1);
  if (share < gravity_share_ * (1 - tolerance::same_surface)) {
    // Knockback into the face slows the slide. Merely taking it away would speed the character up.
    const double against = min(dot(memory_.knockback, slip), 0);
    vertical_ = min(vertical_ * share / gravity_share_ + against * dot(slip, up_), 0);
    const Vec<D> downhill = unit_or(reject(slip, up_), {});
    memory_.knockback = without_rounding(
        memory_.knockback - downhill * min(dot(memory_.knockback, downhill), 0), memory_.knockback);
  }
  gravity_share_ = share;
  slip_ = slip;
}

template <int D>
void Velocity<D>::land() {
  slide({});
  vertical_ = lift_ = 0;
  if (def_.feel.air_control >= 1) return;
  // Knockback that the takeoff velocity cancelled in the air must not return on landing.
  const Vec<D> along = unit_or(memory_.knockback, {});
  const Vec<D> cancelled =
      along * clamp(dot(wanted_ - walking_, along), 0, norm(memory_.knockback));
  memory_.knockback -= cancelled;
  walking_ += cancelled;
}

template <int D>
void Velocity<D>::leave_ground(bool jumped) {
  if (def_.feel.air_control >= 1) return;
  memory_.takeoff =
      jumped && min(def_.feel.acceleration, friction_) >= unlimited ? wanted_ : walking_;
}

template <int D>
void Velocity<D>::change_frame(Vec<D> faster) {
  walking_ -= reject(faster, up_);
  vertical_ -= dot(faster, up_);
}

template class Velocity<2>;
template class Velocity<3>;

}  // namespace surefoot::detail::movement
