#include "bot/bot.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::bot {
namespace {

// The longest manoeuvre: two minutes at 30 ticks a second.
constexpr int max_ticks = 3600;
// A character without ground is wedged once it sinks by less than `rest_depth` radii in
// `rest_ticks`.
constexpr double rest_depth = 0.01;
constexpr int rest_ticks = 8;
// Following a wall takes this many steps of a third of the radius, pressing into the wall at this
// angle in degrees.
constexpr int wall_steps = 16;
constexpr double wall_angle = 25;
constexpr int creep_steps = 32;
constexpr double run_up_radii = 8.0 / 3;
// A character that moves less than this fraction of a tick's run, for this many ticks, is held.
constexpr double held_fraction = 0.05;
constexpr int held_ticks = 2;

// One manoeuvre in progress.
class Attempt {
 public:
  Attempt(const BotSettings& settings, const Bot& bot, const CharacterState3& from,
          const Trace& trace)
      : settings_(settings),
        bot_(bot),
        trace_(trace),
        tick_distance_(settings.speed / settings.rate) {
    static_cast<CharacterState3&>(now_) = from;
    outcome_.drop_point = outcome_.turn_point = from.position;
    if (from.grounded) outcome_.last_ground = from.position;
  }

  // False if the ground ended on the way.
  bool walk_to(Vec2 target) {
    const Vec2 direction = target - flat(now_.position);
    const int ticks =
        static_cast<int>(std::min(std::ceil(length(direction) / tick_distance_), 1.0 * max_ticks));
    for (int i = 0; i < ticks; ++i) {
      if (!walk(direction / ticks)) return false;
    }
    return true;
  }

  void creep() {
    double step = settings_.radius / 6;
    Vec2 last;
    for (int i = 0; i < creep_steps && now_.grounded && step > settings_.radius / 200; ++i) {
      const Vec2 away = normalized(flat(now_.position - now_.ground.point));
      if (away == Vec2{}) return;
      if (dot(away, last) < -0.5) step *= 0.7;
      last = away;
      walk(away * std::min(step, tick_distance_));
    }
  }

  void follow_wall(Vec2 toward, double turn) {
    const double step = std::min(settings_.radius / 3, tick_distance_);
    const double stretch = settings_.radius / 3 / step;
    outcome_.wall = {};
    for (int i = 0; i < 8 * stretch && outcome_.wall == Vec2{}; ++i) {
      if (!walk(toward * step)) return;
    }
    Vec2 wall = outcome_.wall;
    const Rotation2 along = rotation(turn * (90 + wall_angle));
    for (int i = 0; i < wall_steps * stretch && wall != Vec2{} && ticks_ < max_ticks; ++i) {
      const Vec3 before = now_.position;
      if (!walk(along * wall * step)) return;
      const bool stalled = ground_distance(before, now_.position) < step / 4;
      // With no contact, the wall has turned away round a corner, so turn after it.
      wall = now_.touch_count == 0 ? rotation(turn * wall_angle) * wall : next_wall(wall, stalled);
    }
  }

  void leap(const Manoeuvre& plan) {
    if (plan.run_up) run_up(direction_of(plan) * tick_distance_, plan.jumps);
    Rest rest;
    for (int i = 0; i < max_ticks && !is_out(); ++i) {
      const Vec2 direction = i < plan.wait   ? Vec2{}
                             : i < plan.hold ? direction_of(plan)
                                             : plan.late_direction;
      if (i >= plan.hold && direction == Vec2{}) return;
      tick(direction * tick_distance_, i == 0 && plan.jumps);
      if (i < plan.hold) outcome_.turn_point = now_.position;
      if (trace_.flight != nullptr) trace_.flight->push_back(now_.position);
      if (now_.grounded || has_stopped(rest)) return;
    }
  }

  Outcome finish() {
    Rest rest;
    outcome_.end = Outcome::End::standing;
    while (!now_.grounded && outcome_.end == Outcome::End::standing) {
      tick({});
      if (now_.grounded) break;
      if (is_out()) {
        outcome_.end = Outcome::End::fell_out;
      } else if (has_stopped(rest)) {
        outcome_.end = Outcome::End::wedged;
      } else if (ticks_ > max_ticks) {
        outcome_.end = Outcome::End::timed_out;
      }
    }
    outcome_.state = now_;
    return outcome_;
  }

 private:
  struct Rest {
    double height = unlimited;
    int ticks = 0;
  };

  [[nodiscard]] Vec2 direction_of(const Manoeuvre& plan) const {
    if (plan.kind != Manoeuvre::Kind::aimed_leap) return plan.direction;
    const Vec2 left = plan.target - flat(now_.position);
    return left / std::max(length(left), tick_distance_);
  }

  bool has_stopped(Rest& rest) const {
    const bool is_free = now_.touch_count == 0 && !now_.stuck;
    if (now_.velocity.y > 0 || now_.position.y < rest.height - rest_depth * settings_.radius) {
      rest = {now_.position.y, 0};
    } else if (!is_free || rest.ticks > 0) {
      ++rest.ticks;
    }
    return rest.ticks >= rest_ticks;
  }

  [[nodiscard]] bool is_out() const {
    const Vec3 at = now_.position, low = settings_.bounds.min, high = settings_.bounds.max;
    return at.x < low.x || at.y < low.y || at.z < low.z || at.x > high.x || at.y > high.y ||
           at.z > high.z;
  }

  [[nodiscard]] CharacterInput3 input_for(Vec2 step, bool jumps) const {
    // Adding zero turns -0 into 0, so that inputs that compare equal have equal bits.
    return {.velocity = at_height(step * settings_.rate + Vec2{}, 0),
            .jump_height = jumps ? settings_.jump : 0};
  }

  [[nodiscard]] Vec2 away_from(const Touch3& touch) const {
    return normalized(flat(now_.position - touch.point));
  }

  // The wall normal to follow next. Stay with the current wall unless stalled: switching to the far
  // post of a doorway would lead the character back out.
  [[nodiscard]] Vec2 next_wall(Vec2 wall, bool stalled) const {
    const auto touches = now_.touches();
    const auto [other, own] =
        std::minmax_element(touches.begin(), touches.end(), [&](const Touch3& a, const Touch3& b) {
          return dot(away_from(a), wall) < dot(away_from(b), wall);
        });
    if (stalled) return away_from(*other);
    return dot(away_from(*own), wall) > 0 ? away_from(*own) : wall;
  }

  // Runs to the very edge, if there is one near.
  void run_up(Vec2 step, bool stays_on) {
    double left = run_up_radii * settings_.radius;
    for (int halvings = 0; halvings < 4 && left > 0 && now_.grounded && ticks_ < max_ticks;) {
      const CharacterInput3 input = input_for(step, false);
      const CharacterMove3 next = bot_.step(now_, input);
      if (stays_on && !next.grounded) {
        step = step / 2;
        ++halvings;
        continue;
      }
      if (stays_on && ground_distance(next.position, now_.position) < length(step) / 2) return;
      accept(input, next);
      left -= std::max(length(step), tick_distance_ / 16);
    }
  }

  // False if the character left the ground.
  bool walk(Vec2 step) {
    const bool last_ground = now_.grounded;
    tick(step);
    return now_.grounded || !last_ground;
  }

  void tick(Vec2 step, bool jumps = false) {
    const CharacterInput3 input = input_for(step, jumps);
    accept(input, bot_.step(now_, input));
  }

  void accept(const CharacterInput3& input, const CharacterMove3& move) {
    if (flat(move.position) != flat(now_.position)) outcome_.drop_point = move.position;
    now_ = move;
    ++ticks_;
    if (trace_.input) trace_.input(input);
    if (!now_.grounded) {
      outcome_.flew = true;
      return;
    }
    outcome_.last_ground = now_.position;
    if (now_.touch_count > 0 && !outcome_.flew) outcome_.wall = away_from(now_.touches().back());
  }

  const BotSettings& settings_;
  const Bot& bot_;
  const Trace& trace_;
  double tick_distance_;  // The distance run in a tick.
  CharacterMove3 now_;
  Outcome outcome_;
  int ticks_ = 0;
};

}  // namespace

CharacterMove3 Bot::step(const CharacterState3& from, const CharacterInput3& input) const {
  const Result<CharacterMove3> move = world_->predict(character_, from, input, 1 / settings_.rate);
  if (move) return *move;
  // `predict` fails only for a speed past the engine's limit. The character then stays put.
  CharacterMove3 stay;
  static_cast<CharacterState3&>(stay) = from;
  return stay;
}

Outcome Bot::play(const CharacterState3& from, const Manoeuvre& manoeuvre,
                  const Trace& trace) const {
  Attempt attempt(settings_, *this, from, trace);
  if (!manoeuvre.via || attempt.walk_to(*manoeuvre.via)) {
    if (manoeuvre.kind == Manoeuvre::Kind::creep) attempt.creep();
    if (manoeuvre.kind == Manoeuvre::Kind::follow_wall)
      attempt.follow_wall(manoeuvre.direction, manoeuvre.turn);
    if (manoeuvre.takes_off()) attempt.leap(manoeuvre);
  }
  return attempt.finish();
}

bool Bot::crosses(const CharacterState3& from, const NavLink& link,
                  const NavSettings& settings) const {
  const double dt = 1 / settings_.rate;
  CharacterState3 state = from;
  int held = 0;
  for (double elapsed = 0; held < held_ticks;) {
    const CharacterMove3 move =
        step(state, link_input(settings, link, state.position, elapsed, dt));
    const bool is_still =
        distance(move.position, state.position) < held_fraction * settings.speed * dt;
    held = is_still && move.grounded ? held + 1 : 0;
    state = move;
    elapsed += dt;
    const LinkProgress progress =
        link_progress(settings, link, state.position, state.grounded, elapsed);
    if (progress != LinkProgress::under_way) return progress == LinkProgress::crossed;
  }
  return false;
}

Manoeuvre Bot::drop_under(Vec2 heading) const {
  return {.kind = Manoeuvre::Kind::leap,
          .jumps = false,
          .hold = ticks_to_fall(1.5 * settings_.radius),
          .direction = heading / 2,
          .late_direction = -heading};
}

std::uint16_t Bot::ticks_to_fall(double depth) const {
  const double ticks = std::sqrt(2 * depth / settings_.gravity) * settings_.rate;
  return static_cast<std::uint16_t>(std::min(std::ceil(ticks), 1000.0));
}

}  // namespace surefoot::bot
