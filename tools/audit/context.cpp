#include "audit/context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::audit {
namespace {

// Past these limits a single manoeuvre would take thousands of moves.
void check_speeds(const CharacterDef3& def, double speed, double jump) {
  constexpr double max_radii_per_second = 1000, max_seconds_of_rise = 5;
  const double fastest = max_radii_per_second * def.radius;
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

// The origin is offset so that cell centres miss the edges of a level built in round numbers.
Grid grid_over(const Box3& bounds, double side) {
  return {flat(bounds.min) - Vec2{0.3819, 0.2763} * side, side};
}

}  // namespace

Trace append_inputs_to(std::vector<HeldInput<3>>& inputs) {
  return {.input = [&inputs](const CharacterInput3& input) { append_tick(inputs, input); }};
}

Context::Context(const Level& audited, const AuditSettings& settings, const Executor& executor,
                 AuditProgress progress)
    : level(audited),
      def(walking_settings(settings.character)),
      jump(settings.jump),
      speed(settings.speed),
      grid(grid_over(level.bounds, cell_size(def))),
      min_cosine_(forward(def.slope).z - 1e-4),
      reach_{def, jump, speed},
      climb_(reach_.highest_ledge()),
      executor_(executor),
      progress_(std::move(progress)) {
  require(world.add(level.shape), level.name);
  add_ghost(def);  // The engine checks the character's own settings.
  check_speeds(def, speed, jump);
  if (distance(level.bounds.min, level.bounds.max) > 1e9 * def.radius) {
    throw InputError(level.name + ": it is over a billion times the character's radius across");
  }
}

CharacterId Context::add_ghost(CharacterDef3 character) {
  character.layers = 0;
  return require(world.add_character(character), "the character");
}

Bot Context::bot_for(CharacterId character) const {
  const Box3 bounds = {{-unlimited, level.bounds.min.y - def.height, -unlimited},
                       {unlimited, unlimited, unlimited}};
  return {world, character, {def.radius, def.gravity, jump, speed, audit_rate, bounds}};
}

bool Context::has_room(Vec3 feet) const {
  const double radius = std::min(def.radius, def.height / 2);
  return !world.overlap_any(
      Capsule3{feet + upward * radius, feet + upward * (def.height - radius), 0.999 * radius});
}

void Context::report_progress(double fraction) const {
  fraction_done_ = std::clamp(fraction, fraction_done_, 1.0);
  if (progress_ && !progress_(fraction_done_)) throw Cancelled();
}

void Context::run(std::size_t count, const std::function<void(Index)>& work) const {
  // Run in slices, so that cancelling takes effect soon.
  constexpr std::size_t slice = 2048;
  for (std::size_t first = 0; first < count; first += slice) {
    const std::size_t size = std::min(slice, count - first);
    const auto job = [&](std::size_t i) { work(static_cast<Index>(first + i)); };
    if (executor_) {
      executor_(size, job);
    } else {
      for (std::size_t i = 0; i < size; ++i) job(i);
    }
    report_progress();
  }
}

}  // namespace surefoot::app::audit
