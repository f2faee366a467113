// How a unit keeps out of characters, and goes round them.
//
// A character is a wall that yields to the real ones: a unit never walks deeper into it, and is
// moved out of it only as far as the real walls allow. Flow fields do not lead round characters, so
// the unit must find the way itself. It is told of a wall that faces the character's centre,
// whatever the shape, and so slides to the side on which its heading passes. A unit that aims at
// the centre has no such side, and stands still.
#pragma once

#include "crowd/wall_memory.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {

// `WallSlide::moved` for a unit that may be near characters.
class CharacterSlide {
 public:
  CharacterSlide(const Bodies<2>& bodies, const Disc& disc, Vec2 wanted, Passing passing)
      : bodies_(bodies), disc_(disc), heading_(unit_or(wanted, {})), passing_(passing) {}

  Vec2 moved(WallSlide& slide, Vec2 move, SlideRules rules);

  Passing passing() const { return passing_; }
  // The direction that it must not plan to walk in, or zero if it walks into no character.
  Vec2 wall() const;

 private:
  struct Nearest {
    double gap = infinity;
    Vec2 normal;     // Toward the unit.
    Vec2 to_center;  // From the unit.
  };

  Nearest nearest() const;
  bool walks_into(const Nearest& character) const;
  // The sine of the angle from the character's centre to the heading.
  double bearing(const Nearest& character) const;
  // Updates `passing_`, and returns the side to which the unit must step now: -1, 0 or 1.
  double next_side(const Nearest& character, Vec2 wall_normal);
  double sidestep(const Nearest& character) const;

  const Bodies<2>& bodies_;
  Disc disc_;
  Vec2 heading_;
  Passing passing_;
};

}  // namespace surefoot::detail
