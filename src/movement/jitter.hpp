// The two rules against jitter. In a wedge between steep or leaning faces, walking can lead where
// gravity or momentum brings the character back, again and again. Each rule makes it stand instead.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// In fixed point, 1 is this many units.
inline constexpr double slip_units = 4096;
inline constexpr double heading_units = 127;

template <class Whole, int D>
std::array<Whole, D> to_fixed(Vec<D> v) {
  std::array<Whole, D> fixed = {};
  for (int axis = 0; axis < D; ++axis)
    fixed[axis] = static_cast<Whole>(v[axis] + (v[axis] < 0 ? -0.5 : 0.5));
  return fixed;
}

template <int D, class Whole>
Vec<D> from_fixed(const std::array<Whole, D>& fixed) {
  Vec<D> v;
  for (int axis = 0; axis < D; ++axis) v[axis] = fixed[axis];
  return v;
}

// The first rule: what turns a character must not take it backward. Its momentum would carry it
// round a corner and back, to and fro.
template <int D>
bool leads_backward(const MoveContext<D>& context, Vec<D> level) {
  return dot(level, context.aim) < -context.negligible();
}

// The same for a whole substep on the ground. Sliding along walls is a projection of the wish, and
// passes. Slipping back down a steep face, or far across it, does not.
template <int D>
bool makes_progress(const MoveContext<D>& context, Vec<D> wish, Vec<D> moved) {
  const Vec<D> level = context.level(moved);
  return dot(level, wish) > norm_squared(level) * tolerance::least_progress &&
         (context.aim == Vec<D>{} ||
          dot(level, context.aim) >= norm(level) * tolerance::least_aimed_progress);
}

// The second rule: a character that has walked off its ground, and has come back to no better
// place under the same input, does not walk off again. This notes each time that it does.
template <int D>
bool repeats_slip(MoveContext<D>& context, Vec<D> from, Vec<D> wanted) {
  const Vec<D> heading = unit_or(wanted, {});
  if (heading == Vec<D>{}) return false;
  if (context.last_slip &&
      dot(from - *context.last_slip, heading) <= context.radius * tolerance::slip_progress) {
    return true;
  }
  context.last_slip = from;
  context.state.memory.slip_heading = to_fixed<std::int8_t>(heading * heading_units);
  return false;
}

// `wanted` is zero unless it only walks.
template <int D>
void restore_last_slip(MoveContext<D>& context, Vec<D> wanted) {
  const CharacterMemory<D>& memory = context.state.memory;
  const Vec<D> heading = from_fixed<D>(memory.slip_heading);
  if (heading != Vec<D>{} &&
      dot(unit_or(heading, {}), unit_or(wanted, {})) >= tolerance::same_heading_cosine) {
    context.last_slip =
        context.position + from_fixed<D>(memory.last_slip) * (context.radius / slip_units);
  }
}

template <int D>
void save_last_slip(const MoveContext<D>& context) {
  CharacterMemory<D>& memory = context.state.memory;
  // One that lands further on has not come back.
  const bool got_on =
      context.last_slip && context.footing && context.report.landed &&
      dot(context.position - *context.last_slip, from_fixed<D>(memory.slip_heading)) > 0;
  if (context.last_slip && !got_on &&
      norm(*context.last_slip - context.position) <= context.radius * tolerance::slip_memory) {
    memory.last_slip = to_fixed<std::int16_t>((*context.last_slip - context.position) *
                                              (slip_units / context.radius));
  } else {
    memory.last_slip = {};
    memory.slip_heading = {};
  }
}

}  // namespace surefoot::detail::movement
