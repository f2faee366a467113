#include "movement/intent.hpp"

namespace surefoot::detail::movement {
namespace {

// A vertical speed below this share of the whole is what rounding leaves of a level velocity.
constexpr double level_share = 1e-12;

}  // namespace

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
  memory_.jump_rising = jumped_ = true;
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
  bumped_head_ = true;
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
  landed_ = true;
  landing_speed_ = max(-vertical_, 0) * memory_.slide;
  vertical_ = 0;
  memory_.slide = 1;
  memory_.inherited = {};
}

template <int D>
void Intent<D>::leave_ground() {
  memory_.takeoff = jumped_ && def_.feel.acceleration >= unlimited ? wanted_ : walking_;
}

template <int D>
void Intent<D>::inherit(Vec<D> platform_velocity) {
  memory_.inherited = reject(platform_velocity, up_);
  vertical_ += dot(platform_velocity, up_);
}

template <int D>
void Intent<D>::report(CharacterMove<D>& move) const {
  move.jumped = jumped_;
  move.landed = landed_;
  move.landing_speed = landing_speed_;
  move.bumped_head = bumped_head_;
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
