#include "soak/arena_judge.hpp"

#include <algorithm>
#include <utility>

#include "soak/vector_math.hpp"

namespace surefoot::app::soak {

void ArenaJudge::place(Vec3 feet) {
  middle_ = middle_of(feet);
  judged_here_ = false;
  steer({});
}

std::optional<Fault> ArenaJudge::check(Vec3 feet, Vec3 velocity) {
  if (!all_finite(feet) || !all_finite(velocity)) return Fault::not_finite;
  const Vec3 before = std::exchange(middle_, middle_of(feet));
  if (!std::exchange(judged_here_, true) || middle_ != before) {
    const double depth = oracle_->depth(character_, middle_, depth_cache_);
    deepest_ = std::max(deepest_, depth);
    if (depth > max_depth) return Fault::inside;
  }
  // A shorter move lies within the character's shape, which was just found to be clear.
  const double travel = magnitude(before - middle_);
  const bool may_cross = travel > std::min(character_.half.x, character_.half.y) / 2;
  if (may_cross && oracle_->separates(before, middle_, crossing_cache_)) return Fault::escaped;
  if (jitter_.shakes(middle_, character_.half.x)) return Fault::shakes;
  return std::nullopt;
}

}  // namespace surefoot::app::soak
