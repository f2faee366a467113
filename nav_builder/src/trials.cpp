#include "trials.hpp"

#include <algorithm>

namespace surefoot::nav_builder {
namespace {

// In ticks a second.
constexpr double slow_rate = 30, fast_rate = 60;

}  // namespace

std::optional<CharacterState3> stand_at(const Site& site, Vec3 point) {
  const CharacterDef3& def = site.settings.character;
  const CharacterState3 state = {.position = point + upward * (def.radius / 2)};
  const double seconds = site.settings.jump_length(def.radius) / site.settings.speed;
  const Result<CharacterMove3> move = site.world.predict(site.character, state, {}, seconds);
  if (!move || !move->grounded || ground_distance(move->position, point) > def.radius / 10 ||
      move->position.y < point.y - def.step - def.radius) {
    return std::nullopt;
  }
  return *move;
}

Trials::Trials(const Site& site, Vec3 start, double reach)
    : site_(site), bounds_(column_around({start, start}, reach)), start_(stand_at(site, start)) {
  const NavSettings& settings = site.settings;
  bounds_.min.y = std::max(site.lowest, start.y - settings.max_drop) - settings.character.height;
}

bot::Bot Trials::bot_at(double rate) const {
  const NavSettings& settings = site_.settings;
  const CharacterDef3& def = settings.character;
  return {site_.world,
          site_.character,
          {def.radius, def.gravity, settings.jump, settings.speed, rate, bounds_}};
}

bool Trials::prove(const NavLink& link) const {
  return start_ && bot_at(slow_rate).crosses(*start_, link, site_.settings) &&
         bot_at(fast_rate).crosses(*start_, link, site_.settings);
}

std::optional<Vec3> Trials::landing_of(const bot::Manoeuvre& manoeuvre) const {
  if (!start_) return std::nullopt;
  const bot::Outcome outcome = bot_at(slow_rate).play(*start_, manoeuvre);
  if (outcome.end != bot::Outcome::End::standing || !outcome.flew) return std::nullopt;
  return outcome.state.position;
}

// A link jumps from its very start, without a run-up.
std::optional<Vec3> Trials::leap(Vec2 heading) const {
  return landing_of({.kind = bot::Manoeuvre::Kind::leap,
                     .run_up = site_.settings.jump == 0,
                     .jumps = site_.settings.jump > 0,
                     .direction = heading});
}

std::optional<Vec3> Trials::drop_under(Vec2 heading) const {
  return landing_of(bot_at(slow_rate).drop_under(heading));
}

}  // namespace surefoot::nav_builder
