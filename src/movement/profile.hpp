// A character's settings, checked, with what follows from them.
#pragma once

#include <surefoot/character.hpp>
#include <surefoot/result.hpp>
#include <surefoot/shape.hpp>

#include "movement/figure.hpp"

namespace surefoot::detail {

class Profile {
 public:
  static Result<Profile> from(const CharacterDef& def);

  // With `up` at unit length.
  const CharacterDef& def() const { return def_; }
  double walkable_cosine() const { return walkable_cosine_; }
  double walkable_tangent() const { return walkable_tangent_; }
  double holding_sine() const { return holding_sine_; }

  // Valid while the profile stays where it is. Far from the origin, positions have fewer digits,
  // so the figure's tolerances depend on `position`.
  Figure figure(Vec3 position) const;

  // As other bodies see it, with its soles at the origin.
  Shape3 shape() const;

 private:
  explicit Profile(const CharacterDef& def);

  CharacterDef def_;
  double walkable_cosine_, walkable_tangent_, holding_sine_;
  Capsule3 capsule_;
  Box3 bounds_;
  Convex<3> solid_;
};

}  // namespace surefoot::detail
