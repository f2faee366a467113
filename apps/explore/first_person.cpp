#include "explore/first_person.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace surefoot::app::explore {
namespace {

// Walking toward a ladder climbs up, and walking away climbs down.
void climb(const World3& world, CharacterId hero, double radius, CharacterInput3& input) {
  const Found<Touch3> wall = world.wall_beside(hero, radius / 6);
  if (!wall || (world.body_info(wall->body)->layers & ladder_layer) == 0) return;
  const double toward = -dot(input.velocity, wall->normal);
  if (toward <= 0 && world.state(hero)->grounded) return;
  const Vec3 sideways = input.velocity + wall->normal * toward;
  // Keep pressing into the ladder, so that the character steps over its top.
  input.velocity = (sideways + Vec3{0, toward, 0}) * 0.6 - wall->normal * (3 * radius);
  input.mode = MoveMode::climb;
}

// Swims in the look direction. The chest is `depth` under the surface, and rises no higher than the
// surface.
void swim(const Tuning& tuning, const Buttons& buttons, const Look& look, double depth,
          CharacterInput3& input) {
  const Vec3 rise = {0, (buttons.jump_held ? 1.0 : 0) - (buttons.crouch ? 1 : 0), 0};
  const Vec3 direction = look.ahead() * buttons.ahead + look.right() * buttons.right + rise;
  input.velocity = normalized(direction) * (0.75 * tuning.walk_speed);
  input.velocity.y = std::min(input.velocity.y, 5 * depth);
  const bool leaps = buttons.jump && depth < tuning.def.height / 10;
  input.jump_height = leaps ? tuning.def.height : 0;
  input.mode = MoveMode::fly;
}

}  // namespace

WalkResult walk(World3& world, CharacterId hero, const Tuning& tuning, const Buttons& buttons,
                const Look& look, double dt) {
  const double standing = tuning.def.height;
  const double crouching =
      std::min(std::max(tuning.crouch_height, 2 * tuning.def.radius), standing);
  // Under a low ceiling `set_height` fails, and the hero stays crouched.
  const bool upright =
      world.set_height(hero, buttons.crouch ? crouching : standing) && !buttons.crouch;

  const double speed =
      upright ? (buttons.run ? tuning.run_speed : tuning.walk_speed) : tuning.crouch_speed;
  const Vec3 direction = forward(look.heading) * buttons.ahead + look.right() * buttons.right;
  CharacterInput3 input = {.velocity = normalized(direction) * speed,
                           .jump_height = buttons.jump ? tuning.jump_height : 0,
                           .jump_held = buttons.jump_held};

  const Vec3 feet = world.state(hero)->position;
  if (const std::optional<double> level = water_level(world, feet + Vec3{0, 0.65 * standing, 0})) {
    swim(tuning, buttons, look, *level - (feet.y + 0.7 * standing), input);
  } else {
    climb(world, hero, tuning.def.radius, input);
  }
  return {input, world.move(hero, input, dt).value()};
}

std::optional<double> water_level(const World3& world, Vec3 point) {
  const Found<Hit3> hit =
      world.nearest(Sphere{point, 0}, 0, {.mask = water_layer, .triggers = true});
  if (!hit) return std::nullopt;
  const BodyInfo3 water = world.body_info(hit->body).value();
  return water.shape.placed(water.pose).bounds().max.y;
}

double camera_reach(const World3& world, Vec3 from, Vec3 offset, double clearance) {
  const Found<Hit3> wall = world.sweep(Sphere{from, clearance}, offset, {.mask = ~character_layer});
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
