// What a character can reach by jumping, and how it crosses a link.
#include <surefoot/nav_settings.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "movement/profile.hpp"
#include "navigation/nav_plane.hpp"

namespace surefoot {
namespace detail::nav {
namespace {

// Past these limits a single link would take thousands of moves.
constexpr double max_radii_per_second = 1000, max_seconds_of_rise = 5;
// A link is crossed within this many radii of its end. The game's own have more room.
constexpr double link_end_radii = 0.125, custom_end_radii = 2;
// A link fails after this many times the time of a free flight, which allows for slides.
constexpr double link_patience = 3;
constexpr double ladder_pace = 0.5;
// A character falls off a ladder that it is this many radii away from.
constexpr double ladder_grip = 3;
// A `drop_under` goes this far out. The mesh ends up to two thirds of a radius short of a ledge.
constexpr double overshoot_radii = 2;
// A `running_jump` takes off after the first, give or take the second.
constexpr double run_up_radii = 1, take_off_radii = 0.05;

// How far above the feet an edge can be and still carry the character. At that height, the rounded
// foot is as steep as `slope`.
double highest_foothold(const CharacterDef3& def) {
  if (def.shape == CharacterShape3::box) return 0;
  const double half = def.shape == CharacterShape3::ellipsoid ? def.height / 2 : def.radius;
  const SineCosine slope = sine_cosine(def.slope);
  return half * (1 - half * slope.cos / norm(Vec2{def.radius * slope.sin, half * slope.cos}));
}

double fall_time(const CharacterDef3& def, double depth) {
  return sqrt(2 * max(depth, 0) / def.gravity);
}

// The mesh's heights are not exact, and a round foot rests above a slope.
double height_slack(const CharacterDef3& def) { return def.step + def.radius / 2; }

Vec3 velocity_for(Vec3 way, double speed, double dt) {
  return way * (speed / max(max(norm(way), speed * dt), min_divisor));
}

// For the links that are crossed at a run, on the ground or through the air.
CharacterInput3 run_on(const NavSettings& settings, const NavLink& link, Vec3 position,
                       double elapsed, double dt) {
  const double radius = settings.character.radius;
  const Vec2 start = flat(link.from), ahead = unit_or(flat(link.to) - start, {});
  Vec2 aim = flat(link.to);
  bool jumps = link.kind == NavLinkKind::jump && elapsed == 0;
  if (link.kind == NavLinkKind::running_jump) {
    const double radii_left = run_up_radii - dot(flat(position) - start, ahead) / radius;
    if (radii_left > take_off_radii) aim = start + ahead * (run_up_radii * radius);
    jumps = abs(radii_left) <= take_off_radii;
  }
  // From half its height down, the ledge cannot catch it again.
  if (link.kind == NavLinkKind::drop_under &&
      position.y > link.from.y - settings.character.height / 2) {
    aim = start - ahead * (overshoot_radii * radius);
  }
  return {.velocity = velocity_for(at_height(aim - flat(position), 0), settings.speed, dt),
          .jump_height = jumps ? settings.jump : 0};
}

CharacterInput3 input_on(const NavSettings& settings, const NavLink& link, Vec3 position,
                         double elapsed, double dt) {
  if (link.kind == NavLinkKind::teleport || link.kind == NavLinkKind::custom) return {};
  if (link.kind != NavLinkKind::ladder) return run_on(settings, link, position, elapsed, dt);
  const Vec3 across = at_height(flat(link.to - position), 0);
  const double near = settings.character.radius * link_end_radii / 2;
  const double rise = link.to.y + settings.character.radius / 2 - position.y;
  const bool climbs = rise > near || norm(across) <= near;
  return {.velocity =
              velocity_for(climbs ? Vec3{0, rise, 0} : across, settings.speed * ladder_pace, dt),
          .mode = MoveMode::fly};
}

LinkProgress progress_on(const NavSettings& settings, const NavLink& link, Vec3 position,
                         bool grounded, double elapsed) {
  const CharacterDef3& def = settings.character;
  const bool is_custom = link.kind == NavLinkKind::custom;
  const bool is_ladder = link.kind == NavLinkKind::ladder;
  const double near = def.radius * (is_custom ? custom_end_radii : link_end_radii);
  const double slack = height_slack(def) + (is_ladder ? def.radius / 2 : 0);
  if ((grounded || is_ladder) && norm(flat(link.to - position)) <= near &&
      abs(link.to.y - position.y) <= slack) {
    return LinkProgress::crossed;
  }
  if (is_custom) return LinkProgress::under_way;
  const Vec3 way = link.to - link.from;
  const double walk = (norm(flat(way)) + def.radius) / settings.speed;
  const double seconds =
      is_ladder ? (walk + abs(way.y) / settings.speed) / ladder_pace
                : walk + fall_time(def, settings.jump) + fall_time(def, settings.jump - way.y);
  const bool has_fallen = position.y < min(link.from.y, link.to.y) - 2 * slack;
  const Vec2 on_line = nearest_on_segment(flat(link.from), flat(link.to), flat(position));
  const bool is_knocked_off =
      is_ladder && norm(flat(position) - on_line) > ladder_grip * def.radius;
  return has_fallen || is_knocked_off || elapsed > link_patience * seconds
             ? LinkProgress::failed
             : LinkProgress::under_way;
}

Error check_settings(const NavSettings& settings) {
  const CharacterDef3& def = settings.character;
  if (const auto profile = movement::Profile<3>::from(def); !profile) return profile.error();
  if (def.up.x != 0 || def.up.z != 0 || def.up.y <= 0) {
    return invalid("for navigation, up must be +Y");
  }
  if (!(settings.speed >= def.radius && settings.speed <= max_radii_per_second * def.radius)) {
    return invalid("speed must be from 1 to 1,000 times the radius");
  }
  if (def.gravity < def.radius)
    return invalid("for navigation, gravity must be at least the radius");
  if (!(settings.jump >= 0 && settings.jump <= def.gravity * square(max_seconds_of_rise) / 2)) {
    return invalid("jump must be from 0 to 12.5 times gravity");
  }
  if (!(settings.max_drop >= 0)) return invalid("max_drop must be at least 0");
  if (settings.materials.size() > max_nav_materials) {
    return {ErrorCode::too_large, "a navigation mesh tells at most 62 materials apart"};
  }
  return {};
}

}  // namespace
}  // namespace detail::nav

CharacterDef3 walking_settings(const CharacterDef3& character) {
  return {.radius = character.radius,
          .height = character.height,
          .step = character.step,
          .slope = character.slope,
          .gravity = character.gravity,
          .shape = character.shape,
          .ledge_catch = character.ledge_catch};
}

NavSettings NavSettings::scaled(double units) const {
  return detail::in_default_float_env([&] {
    return NavSettings{character.scaled(units), jump * units, speed * units,
                       max_drop == unlimited ? unlimited : max_drop * units, materials};
  });
}

Error NavSettings::error() const {
  return detail::in_default_float_env([&] { return detail::nav::check_settings(*this); });
}

double NavSettings::highest_ledge() const {
  return detail::in_default_float_env([&] {
    const double grip =
        detail::max(detail::nav::highest_foothold(character), character.ledge_catch);
    return detail::max(jump + grip, character.step);
  });
}

double NavSettings::jump_length(double drop) const {
  return detail::in_default_float_env([&] {
    return speed * (detail::nav::fall_time(character, jump) +
                    detail::nav::fall_time(character, jump + drop));
  });
}

CharacterInput3 link_input(const NavSettings& settings, const NavLink& link, Vec3 position,
                           double elapsed, double dt) {
  return detail::in_default_float_env(
      [&] { return detail::nav::input_on(settings, link, position, elapsed, dt); });
}

LinkProgress link_progress(const NavSettings& settings, const NavLink& link, Vec3 position,
                           bool grounded, double elapsed) {
  return detail::in_default_float_env(
      [&] { return detail::nav::progress_on(settings, link, position, grounded, elapsed); });
}

}  // namespace surefoot
