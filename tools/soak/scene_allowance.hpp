// How far a character may move before that is an `overshoot`. docs/soak.md lists the allowances.
#pragma once

#include "soak/scene_history.hpp"

namespace surefoot::app::soak {

/// A wedge pushes a character further than the wedge itself travels, by up to this factor.
inline constexpr double push_factor = 3;
/// Shares of the radius: what a push or an overlap may add to a move, and what any move may add for
/// the skin and for rolling off an edge.
inline constexpr double separation_share = 0.5, slack_share = 0.25;
/// In seconds: how long a jump or `drop_through` may act after it was asked for.
inline constexpr double input_memory = 1;

/// The nearby moving bodies ("movers") and characters that may have pushed a character.
struct Neighbours {
  bool mover = false, character = false, moving_character = false;
  /// The character began inside a body that has stopped, and may leave it in any direction.
  bool may_depenetrate = false;
  /// The sum of the near bodies' travel in this tick, and the speed of the fastest character.
  double mover_travel = 0, character_speed = 0;
  /// The largest radius among the characters that block this one, and among all nearby characters.
  double blocking_radius = 0, any_radius = 0;
};

/// The longest displacement allowed, perpendicular to `up` and along `up`.
struct Allowance {
  double horizontal = 0, vertical = 0;
};

template <int D>
double nudge_of(const CharacterDef<D>& def) {
  if constexpr (D == 2) return def.nudge;
  return 0;
}

/// An upper bound on the speed that the character's velocity, input and gravity give it in this
/// move. Also records the move's jump in `history`.
template <int D>
double own_speed(CharacterHistory<D>& history, const MoveRecord<D>& move);

/// `own_travel` is `own_speed` times the move's duration. Also updates `track.frame_speed`.
template <int D>
Allowance allowance_of(CharacterHistory<D>& history, const MoveRecord<D>& move, double own_travel,
                       const Neighbours& near);

}  // namespace surefoot::app::soak
