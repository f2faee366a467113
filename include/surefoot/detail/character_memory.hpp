/// Not part of the API: it is here so that a character's state is plain data.
#pragma once

#include <cstdint>

#include <surefoot/math.hpp>

namespace surefoot::detail {

/// What one move hands to the next.
template <int D>
struct CharacterMemory {
  Vec<D> impulse = {};    ///< The level part of `velocity` that the game gave it.
  Vec<D> inherited = {};  ///< The level part of `velocity` that a platform gave it.
  Vec<D> takeoff = {};    ///< Its walking velocity when it left the ground.
  Vec<D> support = {};    ///< The direction in which the ground holds it up.
  /// The point that steps are measured from, relative to `position`, and the normal there.
  Vec<D> foothold = {}, foothold_normal = {};
  Vec<D> setback = {};       ///< Where it last slipped, relative to `position`.
  Pose<D> ground_pose = {};  ///< Where the ground's body was.
  std::uint64_t clock = 0;   ///< How many moves of bodies it has answered to.
  double slide = 1;          ///< The share of its falling speed that a steep face lets through.
  double coyote_left = 0, buffer_left = 0, buffered_jump = 0, buffered_jump_height = 0;
  double sine_height = 0, sine_time = 0;  ///< A sine jump that is under way.
  double drop_left = 0;                   ///< How much longer it falls through one-sided floors.
  bool jump_rising = false;               ///< `Feel::jump_cut` still applies.
  bool just_placed = false;               ///< It has not moved since it was added or teleported.
  bool slipped = false;                   ///< It remembers a `setback`.
  bool lost_way = false;                  ///< It has been behind `setback` since.
};

}  // namespace surefoot::detail
