#include "soak/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::app::soak {
namespace {

bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }
double distance_between(Vec3 a, Vec3 b) { return std::sqrt(dot(a - b, a - b)); }

}  // namespace

bool Judge::has_room(Vec3 soles) {
  return oracle_->depth(outline_, middle_of(soles), around_) == 0;
}

void Judge::place(Vec3 soles) {
  middle_ = middle_of(soles);
  judged_here_ = false;
  steer({});
}

void Judge::steer(Vec3 velocity) { jitter_.restart(middle_, velocity); }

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
  if (jitter_.shakes(middle_, outline_.half.x)) return Fault::shakes;
  return std::nullopt;
}

}  // namespace surefoot::app::soak
