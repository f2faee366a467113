// `move_and_slide` with Godot's rules for `velocity`, and the core's for the motion.
#pragma once

#include "character/contacts.hpp"

namespace surefoot::godot {

// Moves the core's character at `velocity`, and replaces that and `contacts`, which are those of
// the last move. It leaves the node where it is. Empty after an error.
template <int D>
std::optional<CharacterMove<D>> stock_move(Mover<D>& mover, Contacts<D>& contacts, Vec<D>& velocity,
                                           double dt);

// Does what Godot's `axis_lock_linear_` properties ask, before a move and after it.
template <int D>
class AxisLocks {
 public:
  explicit AxisLocks([[maybe_unused]] gd::CharacterBody<D> node) {
    if constexpr (D == 3) {
      constexpr std::int64_t any_linear_axis = 7;
      if (!node.get_axis_lock(any_linear_axis)) return;
      for (int i = 0; i < D; ++i) is_locked_[i] = node.get_axis_lock(1 << i);
    }
  }

  Vec<D> free_part(Vec<D> v) const {
    for (int i = 0; i < D; ++i) v[i] = is_locked_[i] ? 0 : v[i];
    return v;
  }

  void undo_drift(Mover<D>& mover, CharacterMove<D>& move) const {
    const Vec<D> travel = move.position - mover.link.position;
    const Vec<D> back = free_part(travel) - travel;
    if (back == Vec<D>{}) return;
    mover.shift(back);
    move.position += back;
  }

 private:
  std::array<bool, D> is_locked_ = {};
};

}  // namespace surefoot::godot
