#include "audit/site.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app::audit {
namespace {

CharacterDef3 plain_character(const CharacterDef3& given) {
  return {.radius = given.radius,
          .height = given.height,
          .step = given.step,
          .slope = given.slope,
          .gravity = given.gravity,
          .shape = given.shape,
          .ledge_catch = given.ledge_catch};
}

// How far above its soles an edge can be and still hold it: there its foot is as steep as `slope`.
double highest_foothold(const CharacterDef3& def) {
  if (def.shape == CharacterShape3::box) return 0;
  const double half = def.shape == CharacterShape3::ellipsoid ? def.height / 2 : def.radius;
  const Vec3 slope = forward(def.slope);
  return half * (1 - half * slope.z / length(Vec2{def.radius * slope.x, half * slope.z}));
}

// Past these limits a single try would take thousands of moves.
void check_pace(const CharacterDef3& def, double speed, double jump) {
  constexpr double max_radii_a_second = 1000, max_seconds_of_rise = 5;
  const double fastest = max_radii_a_second * def.radius;
  if (!(speed >= def.radius && speed <= fastest)) {
    throw InputError(
        fmt::format("with a radius of {0:g}, the speed must be from {0:g} to {1:g}, not {2:g}",
                    def.radius, fastest, speed));
  }
  if (def.gravity < def.radius) {
    throw InputError(
        fmt::format("with a radius of {0:g}, gravity must be at least {0:g}, not {1:g}", def.radius,
                    def.gravity));
  }
  const double highest = def.gravity * max_seconds_of_rise * max_seconds_of_rise / 2;
  if (!(jump >= 0 && jump <= highest)) {
    throw InputError(
        fmt::format("with a gravity of {:g}, the jump must be from 0 to {:g}, not {:g}",
                    def.gravity, highest, jump));
  }
}

// Odd shares of a square, so that the middles miss the edges of a level in round numbers.
Grid grid_over(const Box3& bounds, double side) {
  return {flat(bounds.min) - Vec2{0.3819, 0.2763} * side, side};
}

}  // namespace

Site::Site(const Level& audited, const AuditSettings& settings, const Executor& executor,
           AuditProgress progress)
    : level(audited),
      def(plain_character(settings.character)),
      jump(settings.jump),
      speed(settings.speed),
      grid(grid_over(level.bounds, square_side(def))),
      least_cosine_(forward(def.slope).z - 1e-4),
      climb_(std::max(jump + std::max(highest_foothold(def), def.ledge_catch), def.step)),
      executor_(executor),
      progress_(std::move(progress)) {
  require(world.add(level.shape), level.name);
  add_ghost(def);  // The engine checks the character's own settings.
  check_pace(def, speed, jump);
  if (distance(level.bounds.min, level.bounds.max) > 1e9 * def.radius) {
    throw InputError(level.name + ": it is over a billion times the character's radius across");
  }
}

CharacterId Site::add_ghost(CharacterDef3 character) {
  character.layers = 0;
  return require(world.add_character(character), "the character");
}

double Site::jump_length(double drop) const {
  const auto fall_time = [&](double depth) {
    return std::sqrt(2 * std::max(depth, 0.0) / def.gravity);
  };
  return speed * (fall_time(jump) + fall_time(jump + drop));
}

bool Site::has_room(Vec3 soles) const {
  const double radius = std::min(def.radius, def.height / 2);
  return !world.overlap_any(
      Capsule3{soles + upward * radius, soles + upward * (def.height - radius), 0.999 * radius});
}

void Site::tell_progress(double share) const {
  share_ = std::clamp(share, share_, 1.0);
  if (progress_ && !progress_(share_)) throw Cancelled();
}

void Site::run(std::size_t count, const std::function<void(Index)>& work) const {
  // In slices, so that a wish to cancel is heard soon.
  constexpr std::size_t slice = 2048;
  for (std::size_t first = 0; first < count; first += slice) {
    const std::size_t size = std::min(slice, count - first);
    const auto job = [&](std::size_t i) { work(static_cast<Index>(first + i)); };
    if (executor_) {
      executor_(size, job);
    } else {
      for (std::size_t i = 0; i < size; ++i) job(i);
    }
    tell_progress();
  }
}

}  // namespace surefoot::app::audit
