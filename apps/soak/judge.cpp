#include "soak/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::app::soak {
namespace {

bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
double distance_between(Vec3 a, Vec3 b) { return std::sqrt(dot(a - b, a - b)); }

}  // namespace

std::string_view name_of(Fault fault) {
  constexpr std::array<std::string_view, 4> names = {"not_finite", "inside", "escaped", "shakes"};
  return names.at(static_cast<std::size_t>(fault));
}

bool Judge::has_room(Vec3 soles) {
  return oracle_->depth(outline_, middle_of(soles), around_) == 0;
}

void Judge::place(Vec3 soles) {
  middle_ = middle_of(soles);
  judged_here_ = false;
  steer({});
}

void Judge::steer(Vec3 velocity) {
  heading_ = velocity == Vec3{} ? velocity : velocity / distance_between(velocity, {});
  futile_spells_ = 0;
  begin_spell();
}

void Judge::begin_spell() {
  spell_start_ = middle_;
  spell_way_ = 0;
  spell_tick_ = 0;
}

std::optional<Fault> Judge::check(Vec3 soles, Vec3 velocity) {
  if (!is_finite(soles) || !is_finite(velocity)) return Fault::not_finite;
  const Vec3 before = std::exchange(middle_, middle_of(soles));
  if (!std::exchange(judged_here_, true) || middle_ != before) {
    const double depth = oracle_->depth(outline_, middle_, around_);
    deepest_ = std::max(deepest_, depth);
    if (depth > max_depth) return Fault::inside;
  }
  // A shorter step lies within the outline, which is clear.
  const double step = distance_between(before, middle_);
  const bool may_cross = step > std::min(outline_.half.x, outline_.half.y) / 2;
  if (may_cross && oracle_->parts(before, middle_, on_the_way_)) return Fault::escaped;
  if (shakes(step)) return Fault::shakes;
  return std::nullopt;
}

// Getting on is gaining ground along the heading, or keeping to some direction, as in a fall.
bool Judge::shakes(double step) {
  spell_way_ += step;
  if (++spell_tick_ < spell_ticks) return false;
  const bool still = spell_way_ < still_share * outline_.half.x;
  const bool gets_on = dot(middle_ - spell_start_, heading_) > spell_way_ / 100 ||
                       distance_between(middle_, spell_start_) > spell_way_ / 2;
  if (still && heading_ != Vec3{}) blocked_moves_ += spell_ticks;
  futile_spells_ = still || gets_on ? 0 : futile_spells_ + 1;
  begin_spell();
  return futile_spells_ >= shaking_spells;
}

}  // namespace surefoot::app::soak
