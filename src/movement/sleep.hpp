// Sleeping: once an idle move has changed nothing, the next will not either, until something near
// the character does. It only saves work, and changes no result.
#pragma once

#include <optional>

#include <surefoot/character.hpp>

#include "math/box.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Actor;
template <int D>
struct MoveReport;

template <int D>
class Sleep {
 public:
  static bool is_idle(const CharacterInput<D>& input) {
    return input.velocity == Vec<D>{} && input.jump == 0 && input.jump_height == 0 &&
           !input.drop_through && input.mode == MoveMode::walk;
  }

  // Falls asleep if an idle move from `before` to `after` has changed nothing.
  void note(const Actor<D>& actor, const CharacterState<D>& before, const CharacterState<D>& after,
            double dt, const MoveReport<D>& report);

  // Whether the next move may be spared, as far as the character alone tells.
  bool may_last(const CharacterInput<D>& input, double dt) const {
    return asleep_ && is_idle(input) && (only_dt_ == 0 || dt == only_dt_);
  }

  // After that: whether the world round it is as it was.
  bool lasts(const Actor<D>& actor);

  // Must follow any other change of its state or settings.
  void wake() { asleep_ = false; }

 private:
  // How many solid bodies reach into the region. Empty if one of them has changed or moved.
  std::optional<std::uint32_t> count_near(const Actor<D>& actor) const;

  bool asleep_ = false;
  std::uint32_t near_count_ = 0;
  std::uint64_t revision_ = 0;  // Of the world's change log.
  double only_dt_ = 0;          // Zero if any will do.
  Box<D> region_;               // Holds all that the move looked at.
};

}  // namespace surefoot::detail::movement
