#include "explore/first_person.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace surefoot::app::explore {

Stride walk(World3& world, CharacterId hero, const Tuning& tuning, const Buttons& buttons,
            double heading, double dt) {
  const double standing = tuning.def.height;
  const double crouching =
      std::min(std::max(tuning.crouch_height, 2 * tuning.def.radius), standing);
  // Under a low ceiling this is refused, and the hero stays down.
  const bool upright =
      world.set_height(hero, buttons.crouch ? crouching : standing) && !buttons.crouch;

  const double speed =
      upright ? (buttons.run ? tuning.run_speed : tuning.walk_speed) : tuning.crouch_speed;
  const Vec3 way = forward(heading) * buttons.ahead + forward(heading - 90) * buttons.right;
  const CharacterInput3 input = {.velocity = normalized(way) * speed,
                                 .jump_height = buttons.jump ? tuning.jump_height : 0,
                                 .jump_held = buttons.jump_held};
  return {input, world.move(hero, input, dt).value()};
}

double camera_reach(const World3& world, Vec3 from, Vec3 way, double clearance) {
  const Found<Hit3> wall = world.sweep(Sphere{from, clearance}, way, {.mask = ~character_layer});
  return wall ? wall->fraction : 1;
}

Found<Hit3> shoot(const World3& world, CharacterId shooter, Vec3 from, const Look& look) {
  return world.cast_ray({.origin = from, .direction = look.ahead()}, {.ignore = shooter});
}

Look Look::toward(Vec3 direction) {
  constexpr double degrees = 180 / std::numbers::pi;
  Look look;
  look.turn(-std::atan2(direction.x, direction.z) * degrees,
            std::atan2(direction.y, std::hypot(direction.x, direction.z)) * degrees);
  return look;
}

void Look::turn(double rightward, double upward) {
  heading = wrap_degrees(heading - rightward);
  pitch = std::clamp(pitch + upward, -90.0, 90.0);
}

Vec3 Look::ahead() const { return rotation(right(), pitch) * forward(heading); }

Tuning Tuning::scaled(double units) const {
  return {def.scaled(units),    walk_speed * units,  run_speed * units,
          crouch_speed * units, jump_height * units, crouch_height * units};
}

}  // namespace surefoot::app::explore
