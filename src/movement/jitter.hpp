// The two rules against jitter. In a wedge between steep or leaning faces, walking can lead where
// gravity or momentum brings the character back, again and again. Each rule makes it stand instead.
#pragma once

#include "movement/context.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot::detail::movement {

// In fixed point, 1 is this many units.
inline constexpr double slip_units = 4096;
inline constexpr double heading_units = 127;

template <class Integer, int D>
std::array<Integer, D> to_fixed(Vec<D> v) {
  std::array<Integer, D> fixed = {};
  for (int axis = 0; axis < D; ++axis)
    fixed[axis] = static_cast<Integer>(v[axis] + (v[axis] < 0 ? -0.5 : 0.5));
  return fixed;
}

// The first rule: a deflection must not take the character against its input, or its momentum would
// swing it back and forth around a corner.
template <int D>
bool leads_backward(const MoveContext<D>& context, Vec<D> horizontal) {
  return dot(horizontal, context.aim) < -context.negligible();
}

// The same for a whole substep on the ground. Sliding along walls is a projection of the wish, and
// passes. Slipping back down a steep face, or far across it, does not; nor does creeping from one
// side of a wedge to the other.
template <int D>
bool makes_progress(const MoveContext<D>& context, Vec<D> wish, Vec<D> moved) {
  const Vec<D> horizontal = context.horizontal(moved);
  const double length = norm(horizontal);
  const double creep = length <= context.resting_slack() ? tolerance::least_aimed_progress : 0;
  const double least = max(min(length, norm(wish)) * tolerance::least_progress, norm(wish) * creep);
  return dot(horizontal, wish) > length * least &&
         (context.aim == Vec<D>{} ||
          dot(horizontal, context.aim) >= length * tolerance::least_aimed_progress);
}

// The second rule: a character that has walked off its ground, and has come back to no better place
// under the same input, does not walk off again. Returns true for such a repeat, and otherwise
// records this attempt.
template <int D>
bool repeats_slip(MoveContext<D>& context, Vec<D> from, Vec<D> wish, Vec<D> wanted) {
  // Momentum that takes the character off an edge against its input is no attempt to walk there.
  if (dot(wish, wanted) <= 0) return false;
  const Vec<D> heading = unit_or(wanted, {});
  if (context.last_slip &&
      dot(from - *context.last_slip, heading) <= context.radius * tolerance::slip_progress) {
    return true;
  }
  context.last_slip = from;
  context.state.memory.slip_heading = to_fixed<std::int8_t>(heading * heading_units);
  return false;
}

template <int D>
bool has_last_slip(const CharacterMemory<D>& memory) {
  return (memory.slip_heading[0] | memory.slip_heading[1] | memory.slip_heading[D - 1]) != 0;
}

// `wanted` is the input velocity, or zero while there is knockback.
template <int D>
void restore_last_slip(MoveContext<D>& context, Vec<D> wanted) {
  const CharacterMemory<D>& memory = context.state.memory;
  const Vec<D> heading = from_stored<D>(memory.slip_heading);
  if (dot(unit_or(heading, {}), unit_or(wanted, {})) >= tolerance::same_heading_cosine) {
    context.last_slip =
        context.position + from_stored<D>(memory.last_slip) * (context.radius / slip_units);
  }
}

template <int D>
void save_last_slip(const MoveContext<D>& context) {
  CharacterMemory<D>& memory = context.state.memory;
  if (context.last_slip &&
      norm(*context.last_slip - context.position) <= context.radius * tolerance::slip_memory) {
    memory.last_slip = to_fixed<std::int16_t>((*context.last_slip - context.position) *
                                              (slip_units / context.radius));
  } else {
    memory.last_slip = {};
    memory.slip_heading = {};
  }
}

}  // namespace surefoot::detail::movement
