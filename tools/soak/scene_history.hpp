// What the scene judge is told about a move, and what it remembers about each character.
#pragma once

#include <array>
#include <vector>

#include "soak/jitter.hpp"
#include "soak/scene_volume.hpp"

namespace surefoot::app::soak {

inline constexpr std::size_t max_scene_characters = 4;

template <int D>
struct MoveRecord {
  CharacterInput<D> input = {};
  double dt = 0;
  /// The character's velocity before the move, and whether the game had just set or added to it.
  Vec<D> start_velocity = {};
  bool thrown = false;
  CharacterMove<D> outcome = {};
  bool on_character = false;
  /// How many moves the character makes in a tick, and whether this is the last of them.
  int moves_per_tick = 1;
  bool ends_tick = true;
};

template <int D>
struct CharacterHistory {
  CharacterDef<D> def;
  Volume<D> volume;
  Vec<D> middle, wanted;
  /// The length of the last move, plus any carrying since; and the larger of the measured and the
  /// reported speed.
  double last_travel = 0, speed = 0;
  /// An upper bound on the speed of the body that the character rides or last left.
  double frame_speed = 0;
  /// The fastest recent jump; and for how many more seconds a jump and a `drop_through` may act.
  double jump_speed = 0, jump_time = 0, drop_time = 0;
  bool grounded = false, crushed = false, near_mover = false;
  /// How deep the character was in a moving body at the end of the last tick.
  double mover_depth = 0;
  /// For each barrier, whether it is one-sided and the character has cleared its front.
  std::vector<char> in_front;
  /// The character is in or behind a one-sided wall or floor of the room that may let it through.
  bool leaving_room = false;
  /// For each lower-numbered character, the overlap that is left from a crush or a push.
  std::array<double, max_scene_characters> excused_overlap = {};
  JitterDetector<D> jitter;
  /// For the `held` check: where it began, for how many seconds it has run, and the furthest that
  /// the character has been from `anchor`.
  Vec<D> anchor;
  double watched_time = 0, drift = 0;
};

}  // namespace surefoot::app::soak
