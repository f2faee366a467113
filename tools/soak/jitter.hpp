// Detects jitter: a character that keeps moving under a constant input and makes no progress.
#pragma once

#include <cstdint>

#include "soak/vector_math.hpp"

namespace surefoot::app::soak {

template <int D>
class JitterDetector {
 public:
  /// A character jitters if, in each of `jitter_windows` consecutive windows of `window_moves`
  /// moves, it travels over `still_share` of its radius without progress.
  static constexpr int window_moves = 32;
  static constexpr int jitter_windows = 3;
  static constexpr double still_share = 1e-3;

  /// From `position` on, the character's input is this velocity.
  void restart(Vec<D> position, Vec<D> velocity) {
    heading_ = velocity == Vec<D>{} ? velocity : velocity / magnitude(velocity);
    position_ = position;
    windows_without_progress_ = 0;
    begin_window();
  }

  /// Records the end of a move, and tells whether the character jitters. Progress is distance
  /// gained along the input's heading, or steady travel in any direction, as in a fall.
  bool shakes(Vec<D> position, double radius) {
    window_travel_ += magnitude(position - position_);
    position_ = position;
    if (++moves_in_window_ < window_moves) return false;
    const bool still = window_travel_ < still_share * radius;
    const bool progresses = dot(position - window_start_, heading_) > window_travel_ / 100 ||
                            magnitude(position - window_start_) > window_travel_ / 2;
    if (still && heading_ != Vec<D>{}) blocked_moves_ += window_moves;
    windows_without_progress_ = still || progresses ? 0 : windows_without_progress_ + 1;
    begin_window();
    return windows_without_progress_ >= jitter_windows;
  }

  /// The number of moves in windows in which the character had input and stood still.
  [[nodiscard]] std::uint64_t blocked_moves() const { return blocked_moves_; }

 private:
  void begin_window() {
    window_start_ = position_;
    window_travel_ = 0;
    moves_in_window_ = 0;
  }

  Vec<D> position_, heading_, window_start_;
  double window_travel_ = 0;
  int moves_in_window_ = 0;
  int windows_without_progress_ = 0;
  std::uint64_t blocked_moves_ = 0;
};

}  // namespace surefoot::app::soak
