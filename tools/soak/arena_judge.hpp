// Checks the moves of one character in an arena for faults, from its positions alone.
#pragma once

#include <cstdint>
#include <optional>

#include "soak/fault.hpp"
#include "soak/jitter.hpp"
#include "soak/oracle.hpp"

namespace surefoot::app::soak {

/// Lengths are in the oracle's units: metres, for a human-sized character.
class ArenaJudge {
 public:
  /// `oracle` must outlive the judge.
  ArenaJudge(const Oracle& oracle, const UprightShape& character)
      : oracle_(&oracle), character_(character) {}

  /// Whether the character would be clear of all triangles with its feet there.
  bool has_room(Vec3 feet) {
    return oracle_->depth(character_, middle_of(feet), depth_cache_) == 0;
  }
  /// The character was spawned or teleported.
  void place(Vec3 feet);
  /// From now on the character's input is this velocity.
  void steer(Vec3 velocity) { jitter_.restart(middle_, velocity); }
  /// Checks the position and velocity that a move ended with.
  std::optional<Fault> check(Vec3 feet, Vec3 velocity);

  [[nodiscard]] double deepest() const { return deepest_; }
  [[nodiscard]] std::uint64_t blocked_moves() const { return jitter_.blocked_moves(); }

 private:
  [[nodiscard]] Vec3 middle_of(Vec3 feet) const { return feet + Vec3{0, character_.half.y, 0}; }

  const Oracle* oracle_;
  UprightShape character_;
  Oracle::Nearby depth_cache_, crossing_cache_;
  Vec3 middle_;
  bool judged_here_ = false;
  double deepest_ = 0;
  JitterDetector<3> jitter_;
};

}  // namespace surefoot::app::soak
