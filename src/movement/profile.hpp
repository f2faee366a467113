// A character's settings, checked, with what follows from them.
#pragma once

#include <surefoot/character.hpp>
#include <surefoot/result.hpp>
#include <surefoot/shape.hpp>

#include "movement/collider.hpp"
#include "movement/tolerances.hpp"

namespace surefoot::detail::movement {

// A character's dimensions and shape, relative to its position.
template <int D>
struct Extent {
  double radius = 0;  // Half its width.
  Vec<D> feet;
  Shape<D> shape;
};

template <int D>
class Profile {
 public:
  static Result<Profile> from(const CharacterDef<D>& def);

  // With `up` at unit length.
  const CharacterDef<D>& def() const { return def_; }
  bool is_top_down() const { return D == 2 && def_.gravity == 0; }
  // Zero in top-down mode.
  Vec<D> up() const { return is_top_down() ? Vec<D>{} : def_.up; }
  bool is_capsule() const { return is_capsule_; }
  bool is_box() const { return def_.shape == decltype(def_.shape)::box; }
  double radius() const { return extent_.radius; }
  const Box<D>& bounds() const { return bounds_; }
  Vec<D> feet() const { return extent_.feet; }
  // The point that a turning platform carries. A round foot keeps its center at one distance from
  // the deck.
  Vec<D> pivot() const { return pivot_; }
  double height() const {
    if constexpr (D == 3) {
      return def_.height;
    } else {
      return def_.size.y;
    }
  }
  double nudge() const {
    if constexpr (D == 2) {
      return def_.nudge;
    } else {
      return 0;
    }
  }
  double walkable_cosine() const { return walkable_cosine_; }
  double walkable_tangent() const { return walkable_tangent_; }
  bool is_walkable(Vec<D> normal) const { return dot(normal, up()) >= walkable_cosine_; }
  // A rim this low blocks even in the air. A box's corner would otherwise slip through the seam
  // between two faces of a one-sided slope.
  double sole_height() const { return sole_height_; }
  double step_limit() const { return def_.step + radius() * tolerance::step; }
  // See `SideRules`.
  double rim_height(bool grounded) const {
    return grounded ? dot(feet(), up()) + step_limit() : sole_height();
  }
  double holding_sine() const { return holding_sine_; }

  // Valid while the profile stays where it is. Far from the origin, positions have fewer digits,
  // so the collider's tolerances depend on `position`.
  Collider<D> collider(Vec<D> position) const;

  // As other bodies see it.
  const Shape<D>& shape() const { return extent_.shape; }

  // How many bytes at the end of a profile a capsule's move never reads, so need no prefetch.
  static constexpr std::size_t cold_size = sizeof(Shape<D>) + sizeof(Convex<D>);

 private:
  explicit Profile(const CharacterDef<D>& def);

  CharacterDef<D> def_;
  double walkable_cosine_, walkable_tangent_, holding_sine_, sole_height_, foot_height_;
  Capsule<D> capsule_;
  Box<D> bounds_;
  Vec<D> pivot_;
  bool is_capsule_;
  Extent<D> extent_;
  Convex<D> solid_;
};

template <int D>
inline Collider<D> Profile<D>::collider(Vec<D> position) const {
  const double rounding = largest(abs(position)) * tolerance::position_rounding;
  const double graze = max(radius() * tolerance::graze, rounding);
  // Tile games are full of exact fits, so the 2D skin is too thin for a sweep to notice.
  const double skin = D == 2 ? graze / 4 : max(radius() * tolerance::skin, 4 * graze);
  return {.capsule = capsule_,
          .bounds = bounds_,
          .solid = is_capsule_ ? nullptr : &solid_,
          .skin = skin,
          .graze = graze,
          .sides = {.up = up(),
                    .walkable_cosine = walkable_cosine_,
                    .rim_height = sole_height(),
                    .foot_height = foot_height_,
                    .sole_depth = radius() * tolerance::sole_depth}};
}

// How many substeps a move of this length is cut into.
template <int D>
int substep_count(const Profile<D>& profile, double length) {
  if (length < profile.radius() * tolerance::substep) return 1;
  const double needed = length / (profile.radius() * tolerance::substep);
  return 1 + static_cast<int>(min(needed, tolerance::max_substeps - 1));
}

}  // namespace surefoot::detail::movement
