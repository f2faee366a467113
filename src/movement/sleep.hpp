// Sleeping: once a move has changed nothing, the same input will change nothing again, until
// something near the character changes. That holds for a character that is idle, walks into a
// corner, or is stuck. Sleeping only saves work, and changes no result.
#pragma once

#include <optional>

#include <surefoot/character.hpp>

#include "base/bounded_list.hpp"
#include "math/box.hpp"

namespace surefoot::detail::movement {

template <int D>
struct Actor;
template <int D>
struct MoveReport;

// The touches that each skipped move reports.
template <int D>
using SleepTouches = BoundedList<Touch<D>, 3>;

template <int D>
class Sleep {
 public:
  static bool is_idle(const CharacterInput<D>& input) {
    return input.velocity == Vec<D>{} && only_walks(input);
  }

  // Whether the next move is likely to change nothing, so that `note` is worth its cost.
  bool may_begin(const CharacterInput<D>& input) const {
    return (stood_still_ || input.velocity == Vec<D>{}) && only_walks(input);
  }

  // Falls asleep if the move from `before` to `after` has changed nothing.
  void note(const Actor<D>& actor, const CharacterState<D>& before, const CharacterState<D>& after,
            const CharacterInput<D>& input, double dt, const MoveReport<D>& report,
            SleepTouches<D>& touches);

  // Whether the next move may be skipped, judging by the input alone.
  bool may_last(const CharacterInput<D>& input, double dt) const {
    if (!asleep_) return false;
    if (is_stuck_) return keeps_mode(input);
    return input.velocity == velocity_ && only_walks(input) && (only_dt_ == 0 || dt == only_dt_);
  }

  // Call after `may_last`: whether the world around the character is unchanged.
  bool lasts(const Actor<D>& actor);
  bool is_idle() const { return velocity_ == Vec<D>{} && !is_stuck_; }

  // Call after any other change of the character's state or settings.
  void wake(bool stood_still = false) {
    asleep_ = false;
    stood_still_ = stood_still;
  }

 private:
  // A stuck character ignores the rest of its input.
  static bool keeps_mode(const CharacterInput<D>& input) {
    return !input.drop_through && input.mode == MoveMode::walk;
  }
  static bool only_walks(const CharacterInput<D>& input) {
    return input.jump <= 0 && input.jump_height <= 0 && keeps_mode(input);
  }

  // How many solid bodies reach into the region. Empty if one of them has changed or moved.
  std::optional<std::uint32_t> count_near(const Actor<D>& actor) const;

  bool asleep_ = false;
  bool stood_still_ = false;  // In its last move.
  bool is_stuck_ = false;
  std::uint32_t near_count_ = 0;
  std::uint64_t revision_ = 0;  // Of the world's change log.
  double only_dt_ = 0;          // The `dt` that sleep requires, or zero for any.
  Vec<D> velocity_;             // Of the input.
  Box<D> region_;               // Holds all that the move looked at.
};

}  // namespace surefoot::detail::movement
