/// Not part of the API: it is here so that a character's state is plain data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <surefoot/hit.hpp>
#include <surefoot/math.hpp>

namespace surefoot::detail {

/// What one move hands to the next. What needs no more digits is a float, so that it packs small.
template <int D>
struct CharacterMemory {
  template <class Number>
  using Numbers = std::array<Number, static_cast<std::size_t>(D)>;

  /// The body whose motion it shares: its ground, or in the air the ground that it left.
  BodyId reference = {};
  /// While it rides: the place where it stands, in that body's coordinates, and `position` then.
  Vec<D> anchor = {}, anchored_position = {};
  /// On the ground, the normal of the slope that it follows; zero on the level. In the air, the
  /// direction in which it slides down a steep face; zero in free fall.
  Numbers<float> slope = {};
  /// The height above its soles of the last walkable ground, which steps are measured from.
  float foothold = 0;
  /// The face of the wall that it slides along, if it does.
  BodyId wall = {};
  std::uint32_t wall_part = 0, wall_primitive = 0;
  float coyote_left = 0;  ///< In seconds, as are the next two.
  float buffer_left = 0;
  float drop_left = 0;  ///< How much longer it falls through one-way platforms.
  std::uint8_t air_jumps_used = 0;
  bool riding = false;              ///< `reference` carries it in its next move.
  bool on_face = false;             ///< It stands on a face, and not on an edge or in a crease.
  bool jump_rising = false;         ///< `Feel::jump_cut` still applies.
  bool jumped_from_flight = false;  ///< It rises under gravity, though it is told to fly or climb.
  bool just_placed = false;         ///< It has not moved since it was added or teleported.
  bool knockback_is_set = false;    ///< It came from `set_velocity`, so walking does not add to it.

  Vec<D> knockback = {};  ///< The level part of `velocity` that the game gave it.
  Vec<D> takeoff = {};    ///< Its walking velocity when it left the ground, for `air_control`.
  /// How many seconds `reference` is ahead of it, when a tick has several moves.
  double frame_lead = 0;
  double buffered_jump = 0, buffered_jump_height = 0;
  double sine_height = 0, sine_time = 0;  ///< A sine jump that is under way.
  /// The first character to push it since its own last move, and how fast all have pushed it.
  BodyId pushed_by = {};
  Numbers<float> push_velocity = {};
  /// Where it last walked off its ground, relative to `position`, and the way it wanted to go.
  /// Both are in fixed point.
  Numbers<std::int16_t> last_slip = {};
  Numbers<std::int8_t> slip_heading = {};
  bool kicked_off = false;  ///< `knockback` came from a wall jump.
};

}  // namespace surefoot::detail
