// Judges the moves of one character, from its positions alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "soak/oracle.hpp"

namespace surefoot::app::soak {

enum class Fault : std::uint8_t { not_finite, inside, escaped, shakes };

/// "not_finite", "inside", "escaped" or "shakes".
std::string_view name_of(Fault fault);

/// Lengths are in the oracle's units, in which the character is a person's size.
class Judge {
 public:
  /// The deepest that a move may end in a triangle.
  static constexpr double max_depth = 1e-3;
  /// It shakes if under one input, in each of `shaking_spells` spells in a row, it travels further
  /// than `still_share` of its radius and gets nowhere.
  static constexpr int spell_ticks = 32;
  static constexpr int shaking_spells = 3;
  static constexpr double still_share = 1e-3;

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
  /// In how many moves it was asked to walk, and stood still for a whole spell.
  [[nodiscard]] std::uint64_t blocked_moves() const { return blocked_moves_; }

 private:
  [[nodiscard]] Vec3 middle_of(Vec3 soles) const { return soles + Vec3{0, outline_.half.y, 0}; }
  void begin_spell();
  bool shakes(double step);

  const Oracle* oracle_;
  Outline outline_;
  Oracle::Nearby around_, on_the_way_;
  Vec3 middle_, heading_;
  bool judged_here_ = false;
  double deepest_ = 0;

  Vec3 spell_start_;
  double spell_way_ = 0;
  int spell_tick_ = 0;
  int futile_spells_ = 0;
  std::uint64_t blocked_moves_ = 0;
};

}  // namespace surefoot::app::soak
