// Judges the moves of one character among still triangles, from its positions alone.
#pragma once

#include <cstdint>
#include <optional>

#include "soak/fault.hpp"
#include "soak/jitter.hpp"
#include "soak/oracle.hpp"

namespace surefoot::app::soak {

/// Lengths are in the oracle's units, in which the character is a person's size.
class Judge {
 public:
  /// `oracle` must outlive it.
  Judge(const Oracle& oracle, const Outline& outline) : oracle_(&oracle), outline_(outline) {}

  /// Whether there is room for it with its soles there.
  bool has_room(Vec3 soles);
  /// It was put there, and did not walk.
  void place(Vec3 soles);
  /// From now on it is asked to walk at this velocity.
  void steer(Vec3 velocity);
  /// Judges where a move has left it, and its velocity there.
  std::optional<Fault> check(Vec3 soles, Vec3 velocity);

  [[nodiscard]] double deepest() const { return deepest_; }
  [[nodiscard]] std::uint64_t blocked_moves() const { return jitter_.blocked_moves(); }

 private:
  [[nodiscard]] Vec3 middle_of(Vec3 soles) const { return soles + Vec3{0, outline_.half.y, 0}; }

  const Oracle* oracle_;
  Outline outline_;
  Oracle::Nearby around_, on_the_way_;
  Vec3 middle_;
  bool judged_here_ = false;
  double deepest_ = 0;
  JitterWatch<3> jitter_;
};

}  // namespace surefoot::app::soak
