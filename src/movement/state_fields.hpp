// Lists the fields of a character's state, for checking, comparing, packing and storing.
#pragma once

#include <cstring>

#include <surefoot/character.hpp>

#include "fields/public_state.hpp"

namespace surefoot::detail::movement {

// Calls `visit` with each field in turn, taken from all of the arguments. A change here needs a new
// `memory_layout`.
template <class Visit, class... Memory>
void visit_memory(const Visit& visit, Memory&... memory) {
  visit(memory.riding...);
  visit(memory.on_face...);
  visit(memory.reference...);
  visit(memory.anchor...);
  visit(memory.anchored_position...);
  visit(memory.slope...);
  visit(memory.foothold...);
  visit(memory.wall...);
  visit(memory.wall_part...);
  visit(memory.wall_primitive...);
  visit(memory.coyote_left...);
  visit(memory.jump_rising...);
  visit(memory.takeoff...);
  visit(memory.knockback...);
  visit(memory.knockback_is_set...);
  visit(memory.air_jumps_used...);
  visit(memory.jumped_from_flight...);
  visit(memory.just_placed...);
  visit(memory.frame_lead...);
  visit(memory.buffer_left...);
  visit(memory.drop_left...);
  visit(memory.buffered_jump...);
  visit(memory.buffered_jump_height...);
  visit(memory.sine_height...);
  visit(memory.sine_time...);
  visit(memory.last_slip...);
  visit(memory.slip_heading...);
  visit(memory.kicked_off...);
  visit(memory.pushed_by...);
  visit(memory.push_velocity...);
}

template <class Visit, class... State>
void visit_state(const Visit& visit, State&... state) {
  visit_public_state(visit, state...);
  visit_memory(visit, state.memory...);
}

// Compares one field bitwise, so 0 differs from -0.
template <class Field>
bool has_same_bytes(const Field& a, const Field& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): no field has padding.
  return std::memcmp(&a, &b, sizeof a) == 0;
}

template <int D>
bool has_same_bits(const CharacterState<D>& a, const CharacterState<D>& b) {
  bool same = true;
  visit_state([&](const auto&... fields) { same = same && has_same_bytes(fields...); }, a, b);
  return same;
}

}  // namespace surefoot::detail::movement
