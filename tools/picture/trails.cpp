#include "picture/trails.hpp"

#include <algorithm>

namespace surefoot::app {

TrailRecorder::TrailRecorder(std::span<const Vec3> starts, std::uint64_t ticks)
    : trails_(std::min(starts.size(), max_trails)), ticks_left_(ticks + 1) {
  record(starts, {});
}

void TrailRecorder::record(std::span<const Vec3> positions,
                           std::span<const std::size_t> teleported) {
  if (--ticks_left_ > max_ticks) return;
  for (std::size_t i = 0; i < trails_.size(); ++i)
    trails_[i].push_back({positions[i], !trails_[i].empty()});
  for (const std::size_t i : teleported) {
    if (i < trails_.size()) trails_[i].back().joined = false;
  }
}

}  // namespace surefoot::app
