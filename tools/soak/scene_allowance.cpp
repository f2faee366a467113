#include "soak/scene_allowance.hpp"

namespace surefoot::app::soak {

// The character may climb one step for each such share of its radius that it travels.
constexpr double tread_share = 0.25;
// In metres: no moving body is wider, so no depenetration from a moving body is longer.
constexpr double largest_mover = 8;

// Knockback is added to walking, so a change of input can add to the speed at the move's start.
template <int D>
double own_speed(CharacterHistory<D>& history, const MoveRecord<D>& move) {
  const CharacterInput<D>& input = move.input;
  history.jump_time -= move.dt;
  if (history.jump_time < 0) history.jump_speed = 0;
  if (input.jump > 0 || input.jump_height > 0) {
    const double sine_time = history.def.feel.sine_jump_time;
    const double gravity = history.def.gravity;
    const double height =
        gravity > 0 ? input.jump_height + input.jump * input.jump / (2 * gravity) : 0;
    const double sine = sine_time > 0 ? std::numbers::pi / 2 * height / sine_time : 0;
    const double parabola = std::sqrt(2 * history.def.gravity * input.jump_height);
    history.jump_speed = std::max({history.jump_speed, input.jump, sine, parabola});
    history.jump_time = input_memory;
  }
  return length(move.start_velocity) + length(input.velocity) +
         distance(input.velocity, history.wanted) + history.jump_speed +
         history.def.gravity * move.dt;
}

template <int D>
Allowance allowance_of(CharacterHistory<D>& history, const MoveRecord<D>& move, double own_travel,
                       const Neighbours& near) {
  const CharacterDef<D>& def = history.def;
  const double radius = history.volume.radius();
  const bool on_body = def.gravity == 0 || (move.outcome.grounded && !move.on_character);
  // A character that passes through other characters can still be landed on by them.
  const double separation =
      on_body && (def.gravity == 0 || history.grounded) ? near.blocking_radius : near.any_radius;
  // The first move of a tick may take the frame's motion for the whole tick.
  double horizontal = own_travel + history.frame_speed * move.dt * move.moves_per_tick +
                      nudge_of(def) + slack_share * radius + separation_share * separation;
  if (near.mover)
    horizontal += push_factor * near.mover_travel + separation_share * radius + history.mover_depth;
  if (near.may_depenetrate) horizontal += largest_mover;

  const double mover_speed = near.mover_travel / (move.dt * move.moves_per_tick);
  history.frame_speed = std::max({on_body && !near.mover ? 0 : history.frame_speed, mover_speed,
                                  on_body ? 0 : near.character_speed});
  // In the air, each surface that pushes the character takes its frame's velocity nearer to that of
  // the surface. The result can be faster than the surface, but not twice as fast.
  if (!on_body && near.mover) {
    const double reported = length(move.outcome.frame_velocity);
    history.frame_speed = std::max(history.frame_speed, std::min(reported, 2 * mover_speed));
  }
  if (def.gravity == 0) return {horizontal, horizontal};
  // A round foot may also roll down, or land on, an edge that is up to its radius high.
  const double steps = def.step * (1 + own_travel / (tread_share * radius));
  return {horizontal, horizontal / rotation(def.slope).cos + steps + radius};
}

template double own_speed(CharacterHistory<2>&, const MoveRecord<2>&);
template double own_speed(CharacterHistory<3>&, const MoveRecord<3>&);
template Allowance allowance_of(CharacterHistory<2>&, const MoveRecord<2>&, double,
                                const Neighbours&);
template Allowance allowance_of(CharacterHistory<3>&, const MoveRecord<3>&, double,
                                const Neighbours&);

}  // namespace surefoot::app::soak
