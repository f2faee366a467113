// Finds a character that keeps moving under one input and gets nowhere.
#pragma once

#include <cmath>
#include <cstdint>

#include <surefoot/math.hpp>

namespace surefoot::app::soak {

template <int D>
class JitterWatch {
 public:
  /// It shakes if under one input, in each of `shaking_spells` spells in a row, it travels further
  /// than `still_share` of its radius and gets nowhere.
  static constexpr int spell_ticks = 32;
  static constexpr int shaking_spells = 3;
  static constexpr double still_share = 1e-3;

  /// From `position` on it is asked to walk at this velocity.
  void restart(Vec<D> position, Vec<D> velocity) {
    heading_ = velocity == Vec<D>{} ? velocity : velocity / size_of(velocity);
    position_ = position;
    futile_spells_ = 0;
    begin_spell();
  }

  /// Takes the end of the next move. Getting on is gaining ground along the heading, or keeping to
  /// some direction, as in a fall.
  bool shakes(Vec<D> position, double radius) {
    spell_way_ += size_of(position - position_);
    position_ = position;
    if (++spell_tick_ < spell_ticks) return false;
    const bool still = spell_way_ < still_share * radius;
    const bool gets_on = dot(position - spell_start_, heading_) > spell_way_ / 100 ||
                         size_of(position - spell_start_) > spell_way_ / 2;
    if (still && heading_ != Vec<D>{}) blocked_moves_ += spell_ticks;
    futile_spells_ = still || gets_on ? 0 : futile_spells_ + 1;
    begin_spell();
    return futile_spells_ >= shaking_spells;
  }

  /// In how many moves it was asked to walk, and stood still for a whole spell.
  [[nodiscard]] std::uint64_t blocked_moves() const { return blocked_moves_; }

 private:
  static double size_of(Vec<D> v) { return std::sqrt(dot(v, v)); }

  void begin_spell() {
    spell_start_ = position_;
    spell_way_ = 0;
    spell_tick_ = 0;
  }

  Vec<D> position_, heading_, spell_start_;
  double spell_way_ = 0;
  int spell_tick_ = 0;
  int futile_spells_ = 0;
  std::uint64_t blocked_moves_ = 0;
};

}  // namespace surefoot::app::soak
