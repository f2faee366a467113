/// A fixed timestep: runs a simulation in ticks of one length, whatever the frame rate.
#pragma once

#include <cstdint>

namespace surefoot::kit {

/// Turns the time between frames into whole ticks, and keeps the remainder for the next frame.
///
///     for (int n = clock.advance(frame_seconds); n > 0; --n) {
///       previous = current;
///       current = tick(current, clock.step());
///     }
///     draw(interpolate(previous, current, clock.blend()));
class FixedStep {
 public:
  /// `step` is a tick's length in seconds, and must be positive. A frame gets at most
  /// `max_ticks`: the rest of its time is dropped, so that a slow machine slows the game down
  /// rather than falling ever further behind.
  explicit FixedStep(double step = 1.0 / 60, int max_ticks = 8);

  /// Adds a frame's real time, and returns how many ticks to run now. A time that is negative or
  /// not finite counts as none.
  [[nodiscard]] int advance(double seconds);

  /// The interpolation factor between the last two ticks, from 0 up to 1.
  [[nodiscard]] double blend() const { return accumulator_; }
  [[nodiscard]] double step() const { return step_; }
  /// How many ticks `advance` has asked for in all.
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

  /// Game seconds for each real second. Ticks keep their length, so results do not depend on it.
  /// A speed that is negative or not finite is ignored.
  void set_speed(double speed);
  [[nodiscard]] double speed() const { return speed_; }

  /// While the clock is paused, `advance` returns 0 and `blend` does not change.
  void set_paused(bool paused) { paused_ = paused; }
  [[nodiscard]] bool paused() const { return paused_; }

 private:
  double step_;
  int max_ticks_;
  double speed_ = 1;
  bool paused_ = false;
  double accumulator_ = 0;  // In ticks.
  std::uint64_t ticks_ = 0;
};

/// `previous` at a blend of 0, and `current` at 1. For numbers and vectors.
template <class T>
T interpolate(const T& previous, const T& current, double blend) {
  return previous + (current - previous) * blend;
}

}  // namespace surefoot::kit
