#include "movement/state_checks.hpp"

#include "base/errors.hpp"
#include "movement/state_fields.hpp"
#include "movement/stored_floats.hpp"

namespace surefoot::detail::movement {
namespace {

// A move adds up several numbers that are each in range.
constexpr double max_terms = 16;

template <class Field>
bool is_valid(const Field& field) {
  if constexpr (std::is_floating_point_v<Field>) {
    return in_range(field / max_terms);
  } else {
    return true;
  }
}

template <int D>
bool is_valid(const Vec<D>& field) {
  return in_range(field / max_terms);
}

}  // namespace

template <int D>
Error check_state(const CharacterState<D>& state) {
  const CharacterMemory<D>& memory = state.memory;
  bool valid = in_range(state.position) && norm_squared(slope_in(memory)) < 2 &&
               in_range(from_stored<D>(memory.push_velocity));
  visit_state([&](const auto& field) { valid = valid && is_valid(field); }, state);
  for (const double never_negative :
       {double{memory.coyote_left}, double{memory.buffer_left}, double{memory.drop_left},
        memory.frame_lead, memory.buffered_jump, memory.buffered_jump_height, memory.sine_height,
        memory.sine_time}) {
    valid = valid && never_negative >= 0;
  }
  return valid ? Error{} : invalid("the state holds a number that is not finite or out of range");
}

template <int D>
Error check_state(const CharacterState<D>& state, Vec<D> up) {
  if (const Error error = check_state(state)) return error;
  if (state.grounded && !(dot(state.ground.normal, up) > 0)) {
    return invalid("a grounded state must come from a character with the same up direction");
  }
  return {};
}

template Error check_state(const CharacterState<2>&);
template Error check_state(const CharacterState<3>&);
template Error check_state(const CharacterState<2>&, Vec<2>);
template Error check_state(const CharacterState<3>&, Vec<3>);

}  // namespace surefoot::detail::movement
