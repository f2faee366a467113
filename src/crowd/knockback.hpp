// Knockback: a velocity on top of a unit's walk, which fades and shoves the units in its way.
#pragma once

#include "crowd/units.hpp"

namespace surefoot::detail {

class UnitSweep;

// A knock's velocity falls evenly to zero in this time.
inline constexpr double knock_seconds = 0.25;

class Knockback {
 public:
  struct Knock {
    UnitId unit;    // It may have been removed.
    Vec2 velocity;  // At its start.
    double seconds_left = knock_seconds;
  };

  void step(UnitSweep& sweep, double dt);

  // A unit may have several, which add up.
  Array<Knock> knocks;

 private:
  struct Move {
    std::uint32_t slot;
    Vec2 displacement;
    Vec2 start;
  };

  void list_moves(const Units& units, double dt);
  int shove_aside(UnitSweep& sweep, std::uint32_t slot, Vec2 part, double shoved_below);

  Array<Move> knocked_, shoved_;  // Scratch space.
};

}  // namespace surefoot::detail
