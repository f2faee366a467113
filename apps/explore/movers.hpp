// The playground's moving props, such as lifts and doors, and its wandering characters.
#pragma once

#include <cstdint>

#include "common/random.hpp"
#include "explore/stage.hpp"
#include "scenario/motion.hpp"

namespace surefoot::app::explore {

/// Ticks a second.
inline constexpr double tick_rate = 60;

/// Moves a prop as its `Drive` says. The prop must outlive this object.
class PropMover {
 public:
  explicit PropMover(const Prop& prop);

  /// Advances by one tick. `triggered` is whether a character is in the prop's trigger.
  void advance(bool triggered);
  /// Makes the current pose time zero of the motion, as it is in a scenario that starts with
  /// `body()`.
  void restart();

  /// The prop at its current pose.
  [[nodiscard]] ScenarioBody<3> body() const;
  [[nodiscard]] const Motion<3>& motion() const { return motion_; }

 private:
  void move_to_end(bool out, Vec3 travel, double speed);

  const Prop* prop_;
  Motion<3> motion_;
  std::uint64_t ticks_ = 0, ticks_to_end_ = 0;
  bool out_ = false;
};

/// A character that walks at random near its home.
class Wanderer {
 public:
  Wanderer(Vec3 home, std::uint64_t seed) : home_(home), random_(seed) {}

  /// The next input, given how the last move went.
  CharacterInput3 think(const CharacterMove3& last);

 private:
  Vec3 home_, velocity_;
  Random random_;
  int ticks_left_ = 0;
};

}  // namespace surefoot::app::explore
