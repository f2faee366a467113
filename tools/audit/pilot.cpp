#include "audit/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "scenario/write_scenario.hpp"

namespace surefoot::app::audit {
namespace {

// No manoeuvre lasts longer: two minutes.
constexpr int max_ticks = 3600;
// It is at rest once it has sunk by less than this share of its radius in so many ticks.
constexpr double rest_depth = 0.01;
constexpr int rest_ticks = 8;
// A hug takes so many steps of a third of the radius, and presses on the wall at this angle.
constexpr int hug_steps = 16;
constexpr double hug_angle = 25;
constexpr int roll_steps = 32;

// One manoeuvre under way.
class Attempt {
 public:
  Attempt(const Site& site, const Pilot& pilot, const CharacterState3& from, const Notes& notes)
      : site_(site), pilot_(pilot), notes_(notes), stride_(site.speed / audit_rate) {
    static_cast<CharacterState3&>(now_) = from;
    outcome_.slipped = outcome_.turned = from.position;
    if (from.grounded) outcome_.stood = from.position;
  }

  // False if the ground ended on the way.
  bool walk_to(Vec2 target) {
    const Vec2 way = target - flat(now_.position);
    const int ticks = static_cast<int>(std::min(std::ceil(length(way) / stride_), 1.0 * max_ticks));
    for (int i = 0; i < ticks; ++i) {
      if (!walk(way / ticks)) return false;
    }
    return true;
  }

  void roll() {
    double step = site_.def.radius / 6;
    Vec2 last;
    for (int i = 0; i < roll_steps && now_.grounded && step > site_.def.radius / 200; ++i) {
      const Vec2 away = normalized(flat(now_.position - now_.ground.point));
      if (away == Vec2{}) return;
      if (dot(away, last) < -0.5) step *= 0.7;
      last = away;
      walk(away * std::min(step, stride_));
    }
  }

  void hug(Vec2 toward, double hand) {
    const double step = std::min(site_.def.radius / 3, stride_);
    const double stretch = site_.def.radius / 3 / step;
    outcome_.wall = {};
    for (int i = 0; i < 8 * stretch && outcome_.wall == Vec2{}; ++i) {
      if (!walk(toward * step)) return;
    }
    Vec2 wall = outcome_.wall;
    const Rotation2 along = rotation(hand * (90 + hug_angle));
    for (int i = 0; i < hug_steps * stretch && wall != Vec2{} && ticks_ < max_ticks; ++i) {
      const Vec3 before = now_.position;
      if (!walk(along * wall * step)) return;
      const bool stalled = ground_distance(before, now_.position) < step / 4;
      // Out of touch, the wall has turned away.
      wall = now_.touch_count == 0 ? rotation(hand * hug_angle) * wall : next_wall(wall, stalled);
    }
  }

  void leap(const Manoeuvre& plan) {
    if (plan.run_up) run_up(way_of(plan) * stride_, plan.jumps);
    Rest rest;
    for (int i = 0; i < max_ticks && !is_out(); ++i) {
      const Vec2 way = i < plan.wait ? Vec2{} : i < plan.hold ? way_of(plan) : plan.then;
      if (i >= plan.hold && way == Vec2{}) return;
      tick(way * stride_, i == 0 && plan.jumps);
      if (i < plan.hold) outcome_.turned = now_.position;
      if (notes_.flight != nullptr) notes_.flight->push_back(now_.position);
      if (now_.grounded || has_come_to(rest)) return;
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
      } else if (has_come_to(rest)) {
        outcome_.end = Outcome::End::wedged;
      } else if (ticks_ > max_ticks) {
        outcome_.end = Outcome::End::lost;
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

  [[nodiscard]] Vec2 way_of(const Manoeuvre& plan) const {
    if (plan.kind != Manoeuvre::Kind::hop) return plan.way;
    const Vec2 left = plan.target - flat(now_.position);
    return left / std::max(length(left), stride_);
  }

  bool has_come_to(Rest& rest) const {
    const bool is_free = now_.touch_count == 0 && !now_.stuck;
    if (now_.velocity.y > 0 || now_.position.y < rest.height - rest_depth * site_.def.radius) {
      rest = {now_.position.y, 0};
    } else if (!is_free || rest.ticks > 0) {
      ++rest.ticks;
    }
    return rest.ticks >= rest_ticks;
  }

  [[nodiscard]] bool is_out() const {
    return now_.position.y < site_.level.bounds.min.y - site_.def.height;
  }

  [[nodiscard]] CharacterInput3 input_for(Vec2 step, bool jumps) const {
    // Adding zero turns -0 into 0, so that inputs that compare equal are the same bits.
    return {.velocity = at_height(step * audit_rate + Vec2{}, 0),
            .jump_height = jumps ? site_.jump : 0};
  }

  [[nodiscard]] Vec2 away_from(const Touch3& touch) const {
    return normalized(flat(now_.position - touch.point));
  }

  // It keeps to its own wall while it gets on, or the far post of a door would lead it out again.
  [[nodiscard]] Vec2 next_wall(Vec2 wall, bool stalled) const {
    const auto touches = now_.touches();
    const auto [other, own] =
        std::minmax_element(touches.begin(), touches.end(), [&](const Touch3& a, const Touch3& b) {
          return dot(away_from(a), wall) < dot(away_from(b), wall);
        });
    if (stalled) return away_from(*other);
    return dot(away_from(*own), wall) > 0 ? away_from(*own) : wall;
  }

  // Runs to the very edge, if there is one within two squares.
  void run_up(Vec2 step, bool stays_on) {
    double left = 2 * site_.grid.side;
    for (int halvings = 0; halvings < 4 && left > 0 && now_.grounded && ticks_ < max_ticks;) {
      const CharacterInput3 input = input_for(step, false);
      const CharacterMove3 next = pilot_.step(now_, input);
      if (stays_on && !next.grounded) {
        step = step / 2;
        ++halvings;
        continue;
      }
      if (stays_on && ground_distance(next.position, now_.position) < length(step) / 2) return;
      take(input, next);
      left -= std::max(length(step), stride_ / 16);
    }
  }

  // False if it left the ground.
  bool walk(Vec2 step) {
    const bool stood = now_.grounded;
    tick(step);
    return now_.grounded || !stood;
  }

  void tick(Vec2 step, bool jumps = false) {
    const CharacterInput3 input = input_for(step, jumps);
    take(input, pilot_.step(now_, input));
  }

  void take(const CharacterInput3& input, const CharacterMove3& move) {
    if (flat(move.position) != flat(now_.position)) outcome_.slipped = move.position;
    now_ = move;
    ++ticks_;
    if (notes_.inputs != nullptr) append_tick(*notes_.inputs, input);
    if (!now_.grounded) {
      outcome_.flew = true;
      return;
    }
    outcome_.stood = now_.position;
    if (now_.touch_count > 0 && !outcome_.flew) outcome_.wall = away_from(now_.touches().back());
  }

  const Site& site_;
  const Pilot& pilot_;
  const Notes& notes_;
  double stride_;  // How far it runs in a tick.
  CharacterMove3 now_;
  Outcome outcome_;
  int ticks_ = 0;
};

}  // namespace

CharacterMove3 Pilot::step(const CharacterState3& from, const CharacterInput3& input) const {
  const Result<CharacterMove3> move = site_->world.predict(character_, from, input, 1 / audit_rate);
  if (move) return *move;
  // Only a speed past the engine's limit is refused. It stays where it is.
  CharacterMove3 stay;
  static_cast<CharacterState3&>(stay) = from;
  return stay;
}

Outcome Pilot::play(const CharacterState3& from, const Manoeuvre& manoeuvre,
                    const Notes& notes) const {
  Attempt attempt(*site_, *this, from, notes);
  if (!manoeuvre.via || attempt.walk_to(*manoeuvre.via)) {
    if (manoeuvre.kind == Manoeuvre::Kind::roll) attempt.roll();
    if (manoeuvre.kind == Manoeuvre::Kind::hug) attempt.hug(manoeuvre.way, manoeuvre.hand);
    if (manoeuvre.takes_off()) attempt.leap(manoeuvre);
  }
  return attempt.finish();
}

}  // namespace surefoot::app::audit
