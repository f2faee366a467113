#include "soak/scene_script.hpp"

#include <utility>

#include "soak/sampling.hpp"

namespace surefoot::app::soak {
namespace {

// In metres. `grate_prop` assumes that no character is narrower than twice `min_radius`.
constexpr double min_radius = 0.15;
constexpr double max_radius = 0.5;
constexpr double max_height = 2;

double radius_of(const CharacterDef2& def) { return def.size.x / 2; }
double radius_of(const CharacterDef3& def) { return def.radius; }
double height_of(const CharacterDef2& def) { return def.size.y; }
double height_of(const CharacterDef3& def) { return def.height; }

// Both overloads adjust the height to one that the shape allows.
void resize(CharacterDef2& def, double radius, double height) {
  const double least = def.shape == CharacterShape2::box ? 2 * min_radius : 2 * radius;
  def.size = {2 * radius, def.shape == CharacterShape2::circle ? least : std::max(height, least)};
}
void resize(CharacterDef3& def, double radius, double height) {
  const double least = def.shape == CharacterShape3::capsule ? 2 * radius : 2 * min_radius;
  def.radius = radius;
  def.height = std::max(height, least);
}

void reshape(CharacterDef2& def, Random& random) {
  using enum CharacterShape2;
  def.shape = one_of(random, {box, box, circle, capsule});
}
// Mostly capsules, since boxes and ellipsoids cost several times as much to move.
void reshape(CharacterDef3& def, Random& random) {
  using enum CharacterShape3;
  def.shape = one_of(random, {capsule, capsule, capsule, capsule, box, ellipsoid});
}

Feel random_feel(Random& random) {
  Feel feel;
  if (one_in(random, 4)) feel.acceleration = random.between(10, 100);
  if (one_in(random, 6)) feel.air_control = random.between(0.3, 1);
  if (one_in(random, 4)) feel.jump_cut = random.between(0.2, 1);
  if (one_in(random, 8)) feel.sine_jump_time = random.between(0.2, 0.5);
  if (one_in(random, 4)) feel.coyote_time = random.between(0, 0.2);
  if (one_in(random, 4)) feel.jump_buffer_time = random.between(0, 0.2);
  return feel;
}

}  // namespace

template <int D>
CharacterDef<D> random_settings(const Layout<D>& layout, Random& random) {
  CharacterDef<D> def;
  reshape(def, random);
  def.gravity = 20;
  resize(def, 0.3, 1.8);
  if (!one_in(random, 4)) {
    const double radius = random.between(std::max(min_radius, layout.step / 2), max_radius);
    resize(def, radius, random.between(std::max(0.5, 2 * layout.step), max_height));
    def.step = one_in(random, 10) ? 0 : random.between(0, std::min(0.6, height_of(def) / 2));
    def.slope = random.between(20, 70);
    def.gravity = random.between(5, 40);
    def.feel = random_feel(random);
    if (one_in(random, 6)) def.max_fall_speed = random.between(3, 20);
  }
  if constexpr (D == 2) def.nudge = one_in(random, 3) ? random.between(0, radius_of(def)) : 0;
  if (layout.step > 0) def.step = layout.step;
  if (layout.top_down) def.gravity = 0;
  return def;
}

template <int D>
CharacterDef<D> random_change(CharacterDef<D> def, Random& random) {
  double radius = radius_of(def);
  double height = height_of(def);
  switch (random.whole(0, def.gravity > 0 ? 7 : 4)) {
    case 0:
      radius = random.between(min_radius, max_radius);
      break;
    case 1:
      reshape(def, random);
      break;
    case 2:
    case 3:
    case 4:
      height = random.between(0.5, max_height);
      break;
    case 5:
      def.up = default_up<D>;
      break;
    case 6:
      def.up = normalized(def.up + random_direction<D>(random) * 0.4);
      break;
    default:
      def.up = one_in(random, 3) ? random_direction<D>(random) : default_up<D>;
      break;
  }
  resize(def, radius, height);
  return def;
}

template <int D>
Action<D> Script<D>::next(const CharacterDef<D>& def, Vec<D> toward, double dt) {
  Action<D> action = time_left_ > 0 ? Action<D>{} : begin_leg(def, toward);
  action.input.velocity = velocity_;
  action.input.jump_held = press_left_ > 0;
  time_left_ -= dt;
  press_left_ -= dt;
  return action;
}

template <int D>
Action<D> Script<D>::begin_leg(const CharacterDef<D>& def, Vec<D> toward) {
  Action<D> action;
  const Vec<D> heading = random_heading(def, toward);
  const Vec<D> direction = random_direction<D>(random_);
  if (std::exchange(dashed_, false)) {
    action.set_velocity = Vec<D>{};
  } else if (one_in(random_, 8)) {
    // A dash lasts one move, since it costs as much as dozens of others.
    const double speed = log_uniform(random_, 15, 500);
    dashed_ = true;
    time_left_ = 0;
    velocity_ = one_in(random_, 2) ? heading * speed : Vec<D>{};
    if (velocity_ == Vec<D>{}) action.set_velocity = direction * speed;
    return action;
  }
  // A long leg shows whether the character is held, and whether it comes to rest.
  time_left_ = one_in(random_, 3) ? random_.between(1.2, 3.5) : random_.between(0, 0.6);
  const double speed =
      one_in(random_, 8) ? log_uniform(random_, 0.01, 1) : log_uniform(random_, 1, 12);
  velocity_ = one_in(random_, 5) ? Vec<D>{} : heading * speed;
  switch (random_.whole(0, 15)) {
    case 0:
    case 1:
      action.input.jump = random_.between(1, 12);
      break;
    case 2:
    case 3:
      action.input.jump_height = random_.between(0.1, 3);
      break;
    case 4:
      action.input.drop_through = true;
      break;
    case 5:
      action.add_velocity = direction * random_.between(1, 12);
      break;
    default:
      return action;
  }
  press_left_ = random_.between(0.01, 0.8);
  return action;
}

template <int D>
Vec<D> Script<D>::random_heading(const CharacterDef<D>& def, Vec<D> toward) {
  Vec<D> heading = one_in(random_, 2) ? toward : random_direction<D>(random_);
  // Along the axes and diagonals, the character meets corners and seams head on.
  if (one_in(random_, 5)) {
    for (int axis = 0; axis < D; ++axis) heading[axis] = random_.whole(-1, 1);
  }
  if (def.gravity > 0) heading = perpendicular_part(heading, def.up);
  return length(heading) < 1e-3 ? Vec<D>{} : normalized(heading);
}

template CharacterDef2 random_settings(const Layout<2>&, Random&);
template CharacterDef3 random_settings(const Layout<3>&, Random&);
template CharacterDef2 random_change(CharacterDef2, Random&);
template CharacterDef3 random_change(CharacterDef3, Random&);
template class Script<2>;
template class Script<3>;

}  // namespace surefoot::app::soak
