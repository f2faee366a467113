/// Not part of the API: it is here so that a character's state is plain data.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <surefoot/hit.hpp>
#include <surefoot/math.hpp>

namespace surefoot::detail {

/// What one move passes to the next. Fields that need few digits are floats, to pack smaller.
template <int D>
struct CharacterMemory {
  template <class Number>
  using Numbers = std::array<Number, static_cast<std::size_t>(D)>;

  /// The body whose motion the character shares: its ground, or in the air the ground that it left.
  BodyId reference = {};
  /// While riding: where the character stands, in that body's coordinates, and `position` then.
  Vec<D> anchor = {}, anchored_position = {};
  /// On the ground, the normal of the slope, or zero if it is flat. In the air, the direction of a
  /// slide down a steep face, or zero in free fall.
  Numbers<float> slope = {};
  /// The height above the feet of the last walkable ground, which steps are measured from.
  float foothold = 0;
  /// The face of the wall that the character slides along, if any.
  BodyId wall = {};
  std::uint32_t wall_part = 0, wall_primitive = 0;
  float coyote_left = 0;  ///< In seconds, as are the next two.
  float buffer_left = 0;
  float drop_left = 0;  ///< Time left to fall through one-way platforms.
  std::uint8_t air_jumps_used = 0;
  bool riding = false;              ///< `reference` carries the character in its next move.
  bool on_face = false;             ///< Stands on a face, not on an edge or in a crease.
  bool jump_rising = false;         ///< `Feel::jump_cut` still applies.
  bool jumped_from_flight = false;  ///< Rises under gravity, though told to fly or climb.
  bool just_placed = false;         ///< Has not moved since being added or teleported.
  bool knockback_is_set = false;    ///< Came from `set_velocity`, so walking does not add to it.

  Vec<D> knockback = {};  ///< The part of `velocity` that the game gave.
  Vec<D> takeoff = {};    ///< The walking velocity at takeoff, for `air_control`.
  /// How many seconds `reference` is ahead of the character, when a tick has several moves.
  double frame_lead = 0;
  double buffered_jump = 0, buffered_jump_height = 0;
  double sine_height = 0, sine_time = 0;  ///< A sine jump that is under way.
  /// The first character to push this one since its last move, and the velocity of all pushes.
  BodyId pushed_by = {};
  Numbers<float> push_velocity = {};
  /// Where the character last walked off an edge, relative to `position`, and the direction of its
  /// input then. Both are in fixed point.
  Numbers<std::int16_t> last_slip = {};
  Numbers<std::int8_t> slip_heading = {};
  bool kicked_off = false;  ///< `knockback` came from a wall jump.
};

}  // namespace surefoot::detail
