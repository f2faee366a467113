// What moves by itself in the playground: lifts, doors and the like, and wandering characters.
#pragma once

#include <cstdint>

#include "common/random.hpp"
#include "explore/stage.hpp"
#include "scenario/motion.hpp"

namespace surefoot::app::explore {

/// Ticks a second.
inline constexpr double tick_rate = 60;

/// Steers a prop as its `Drive` says. The prop must outlive it.
class Machine {
 public:
  explicit Machine(const Prop& prop);

  /// Lets a tick pass. `called` is whether anyone is in its trigger.
  void advance(bool called);
  /// Makes now the time zero of its motion, as it is for a scenario that starts with `body`.
  void restart();

  /// The prop where it is now.
  [[nodiscard]] ScenarioBody<3> body() const;
  [[nodiscard]] const Motion<3>& motion() const { return motion_; }

 private:
  void glide(bool out, Vec3 way, double speed);

  const Prop* prop_;
  Motion<3> motion_;
  std::uint64_t ticks_ = 0, glide_ticks_ = 0;
  bool out_ = false;
};

/// Strolls about near its home.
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
