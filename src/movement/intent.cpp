#include "movement/intent.hpp"

namespace surefoot::detail::movement {
namespace {

// Brings `velocity` toward `target` at `rate`, and returns the way gone meanwhile.
template <int D>
Vec<D> approach(Vec<D>& velocity, Vec<D> target, double rate, double dt) {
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

// A vertical speed below this share of the whole is what rounding leaves of a level velocity.
constexpr double level_share = 1e-12;

}  // namespace

template <int D>
Intent<D>::Intent(const Profile<D>& profile, CharacterMove<D>& move, const CharacterInput<D>& input)
    : profile_(profile),
      def_(profile.def()),
      up_(profile.up()),
      move_(move),
      memory_(move.memory),
      input_(input),
      wanted_(reject(input.velocity, profile.up())),
      walking_(reject(move.velocity, profile.up()) - memory_.impulse - memory_.inherited),
      vertical_(move.grounded ? 0 : dot(move.velocity, profile.up())) {}

template <int D>
double Intent<D>::top_speed() const {
  double walking = norm_squared(wanted_);
  if (def_.feel.acceleration < unlimited || def_.feel.air_control < 1) {
    walking = max(walking, max(norm_squared(walking_), norm_squared(memory_.takeoff)));
  }
  if (memory_.impulse == Vec<D>{} && memory_.inherited == Vec<D>{}) return sqrt(walking);
  return sqrt(walking) + norm(memory_.impulse) + norm(memory_.inherited);
}

template <int D>
bool Intent<D>::jump(bool grounded, double dt) {
  const Feel& feel = def_.feel;
  const bool asked = input_.jump > 0 || input_.jump_height > 0;
  if (asked) {
    memory_.buffered_jump = input_.jump;
    memory_.buffered_jump_height = input_.jump_height;
    memory_.buffer_left = feel.jump_buffer_time + dt / 2;  // Half a tick absorbs rounding.
  }
  if (memory_.jump_rising && !input_.jump_held && feel.jump_cut < 1) {
    if (vertical_ > 0) vertical_ *= feel.jump_cut;
    memory_.jump_rising = false;
    memory_.sine_height = 0;
  }
  if (memory_.buffer_left <= 0 || !(grounded || memory_.coyote_left > 0)) return false;

  const double height = memory_.buffered_jump_height;
  const double speed = height > 0 ? sqrt(2 * def_.gravity * height) : memory_.buffered_jump;
  if (feel.sine_jump_time > 0 && (height > 0 || def_.gravity > 0)) {
    memory_.sine_height =
        height > 0 ? height : min(square(speed) / (2 * def_.gravity), max_coordinate);
    memory_.sine_time = 0;
  } else if (speed <= 0) {
    return false;  // Without gravity, no speed reaches just that height.
  }
  vertical_ = speed;
  memory_.buffer_left = memory_.coyote_left = 0;
  memory_.slide = 1;
  memory_.jump_rising = move_.jumped = true;
  return true;
}

// One tap lasts until it has fallen into the floor, from where that lets it pass anyway.
template <int D>
bool Intent<D>::drops_through(double dt) {
  if (input_.drop_through && def_.gravity > 0) {
    const double depth = 4 * profile_.radius() * tolerance::skin;
    memory_.drop_left = min(sqrt(2 * depth / def_.gravity) + 2 * dt, max_coordinate);
  }
  return input_.drop_through || memory_.drop_left > 0;
}

template <int D>
Vec<D> Intent<D>::stride(bool grounded, double dt) {
  const Feel& feel = def_.feel;
  const bool in_control = grounded || feel.air_control >= 1;
  const Vec<D> target =
      in_control ? wanted_ : memory_.takeoff + (wanted_ - memory_.takeoff) * feel.air_control;
  const Vec<D> walked = approach(walking_, target, feel.acceleration, dt);
  if (!grounded) return walked + (memory_.impulse + memory_.inherited) * dt;
  return walked + approach(memory_.impulse, {}, def_.ground_friction, dt);
}

template <int D>
Arc Intent<D>::fly(double dt) {
  const double duration = def_.feel.sine_jump_time;
  if (memory_.sine_height <= 0 || duration <= memory_.sine_time) return fall(dt);
  const double start = memory_.sine_time;
  memory_.sine_time = min(start + dt, duration);
  const SineCosine now = sine_cosine(90 * memory_.sine_time / duration);
  const double rise = memory_.sine_height * (now.sin - sine_cosine(90 * start / duration).sin);
  vertical_ = min(memory_.sine_height * now.cos * (pi / 2) / duration, max_coordinate);
  if (memory_.sine_time < duration) return {rise, 0};
  memory_.sine_height = 0;
  return {rise, fall(max(start + dt - duration, 0)).drop};
}

template <int D>
Arc Intent<D>::fall(double dt) {
  const double gravity = def_.gravity;
  Arc arc;
  if (vertical_ > 0) {
    if (vertical_ > gravity * dt) {
      arc.rise = (vertical_ - gravity * dt / 2) * dt;
      vertical_ -= gravity * dt;
      return arc;
    }
    arc.rise = square(vertical_) / (2 * gravity);
    dt -= vertical_ / gravity;
    vertical_ = 0;
  }
  memory_.jump_rising = false;
  const double cap = min(def_.max_fall_speed, max_coordinate);
  const double speed = min(-vertical_, cap);
  const double speeding_up = speed + gravity * dt > cap ? (cap - speed) / gravity : dt;
  const double end_speed = min(speed + gravity * dt, cap);
  arc.drop = (speed + end_speed) / 2 * speeding_up + end_speed * (dt - speeding_up);
  vertical_ = -end_speed;
  return arc;
}

template <int D>
void Intent<D>::meet_walls(std::span<const Limit<D>> walls) {
  if (walls.empty()) return;
  for (Vec<D>* part : {&walking_, &memory_.impulse, &memory_.inherited, &memory_.takeoff}) {
    if (*part != Vec<D>{}) *part = clipped(*part, walls);
  }
}

template <int D>
void Intent<D>::meet_ceiling() {
  vertical_ = min(vertical_, 0);
  memory_.sine_height = 0;
  memory_.jump_rising = false;
  move_.bumped_head = true;
}

// On a slope, its true speed is `share` of the speed that gravity has given it. When the slope
// steepens or ends, the true speed is the one to keep.
template <int D>
void Intent<D>::slide(double share) {
  if (share > memory_.slide) vertical_ *= memory_.slide / share;
  memory_.slide = share;
}

template <int D>
void Intent<D>::land() {
  move_.landed = true;
  move_.landing_speed = max(-vertical_, 0) * memory_.slide;
  vertical_ = 0;
  memory_.slide = 1;
  memory_.inherited = {};
}

template <int D>
void Intent<D>::leave_ground() {
  memory_.takeoff = move_.jumped && def_.feel.acceleration >= unlimited ? wanted_ : walking_;
}

template <int D>
void Intent<D>::inherit(Vec<D> platform_velocity) {
  memory_.inherited = reject(platform_velocity, up_);
  vertical_ += dot(platform_velocity, up_);
}

template <int D>
void Intent<D>::finish(bool grounded, double dt) {
  move_.velocity = walking_ + memory_.impulse + memory_.inherited + up_ * vertical_;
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
    move_.eye_offset /= 1 + x * (1 + x * (0.5 + x / 6));  // Close to e^x, and the same everywhere.
    if (abs(move_.eye_offset) < profile_.radius() * tolerance::negligible) move_.eye_offset = 0;
  } else {
    move_.eye_offset = 0;
  }
}

template <int D>
void add_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity) {
  CharacterMemory<D>& memory = state.memory;
  const Vec<D> level = reject(velocity, profile.up());
  const double vertical = dot(velocity, profile.up());
  if (vertical > level_share * norm(velocity)) {
    if (state.grounded) memory.takeoff = state.velocity - memory.impulse;
    state.grounded = false;
    state.ground = {};
    memory.coyote_left = 0;
  }
  if (vertical != 0) {
    memory.sine_height = 0;
    memory.jump_rising = false;
  }
  memory.impulse += level;
  state.velocity += state.grounded ? level : velocity;
}

template <int D>
void set_velocity(const Profile<D>& profile, CharacterState<D>& state, Vec<D> velocity) {
  CharacterMemory<D>& memory = state.memory;
  state.velocity = memory.impulse = memory.inherited = memory.takeoff = {};
  memory.slide = 1;
  memory.sine_height = 0;
  memory.jump_rising = false;
  add_velocity(profile, state, velocity);
}

template <int D>
void turn_upright(const Profile<D>& before, const Profile<D>& after, CharacterState<D>& state) {
  const Vec<D> up = after.up();
  if (before.up() == up) return;
  CharacterMemory<D>& memory = state.memory;
  for (Vec<D>* level : {&memory.impulse, &memory.inherited, &memory.takeoff}) {
    *level = reject(*level, up);
  }
  if (state.grounded && dot(memory.foothold_normal, up) < after.walkable_cosine()) {
    state.grounded = false;
    state.ground = {};
  }
}

template class Intent<2>;
template class Intent<3>;
template void add_velocity(const Profile<2>&, CharacterState<2>&, Vec<2>);
template void add_velocity(const Profile<3>&, CharacterState<3>&, Vec<3>);
template void set_velocity(const Profile<2>&, CharacterState<2>&, Vec<2>);
template void set_velocity(const Profile<3>&, CharacterState<3>&, Vec<3>);
template void turn_upright(const Profile<2>&, const Profile<2>&, CharacterState<2>&);
template void turn_upright(const Profile<3>&, const Profile<3>&, CharacterState<3>&);

}  // namespace surefoot::detail::movement
