// Spares the move of a character that stands still. Once an idle move has changed nothing, the next
// will not either, until something near it does.
#pragma once

#include "movement/step.hpp"

namespace surefoot::detail {

// It is a cache, and changes no result. Reset it when the state or the settings are set.
template <int D>
class Rest {
 public:
  // Takes note of a move from `before`.
  void note(const movement::Actor<D>& actor, const CharacterState<D>& before,
            const CharacterInput<D>& input, double dt, const CharacterMove<D>& move,
            const movement::Company<D>& company);

  // Whether the next move may be spared, as far as the character alone tells.
  bool is_likely(const CharacterInput<D>& input, double dt) const {
    return resting_ && is_idle(input) && dt > 0 && (only_dt_ == 0 || dt == only_dt_);
  }

  // After that: whether the world is as it was. If so, `state` becomes what the move would give.
  bool lasts(const movement::Actor<D>& actor, CharacterState<D>& state);

  static bool is_idle(const CharacterInput<D>& input) {
    return input.velocity == Vec<D>{} && input.jump == 0 && input.jump_height == 0 &&
           !input.drop_through;
  }

  void reset() { resting_ = false; }

 private:
  // How many solid bodies reach into the region. Empty if one has changed since the note, or moved
  // since `clock`.
  std::optional<std::uint32_t> count_near(const movement::Actor<D>& actor,
                                          std::uint64_t clock) const;

  bool resting_ = false;
  std::uint32_t near_count_ = 0;
  std::uint64_t revision_ = 0;  // Of the world's log of changes.
  double only_dt_ = 0;          // Zero if any will do.
  Box<D> region_;               // Holds all that the move looked at.
};

}  // namespace surefoot::detail
