// One walk: characters play in one generated scene until the last move or the first fault.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>

#include "soak/sampling.hpp"
#include "soak/scene_judge.hpp"

namespace surefoot::app::soak {

inline constexpr std::uint64_t moves_per_scene = 2500;

template <int D>
struct WalkSetup {
  SceneKind kind = SceneKind::rubble;
  Layout<D> layout = {};
  Placement<D> placement = {};
  /// The length of a tick in seconds, and how many moves each character makes in one.
  double tick = 1.0 / 60;
  int moves_per_tick = 1;
  /// If set, the scene and every move are written to this stream.
  std::ostream* trace = nullptr;
  /// If set, may falsify each move before it is checked; tests inject faults this way. In a `frame`
  /// scene it gets the moves in the moving room.
  std::function<void(CharacterMove<D>&)> tamper = {};
};

struct WalkOutcome {
  std::uint64_t moves = 0;
  /// Moves that ended on a moving body, on a character, and crushed; and changes of settings made.
  std::uint64_t riding = 0, stacked = 0, crushed = 0, changes = 0;
  /// Where the last character to move ended, in the layout's units. In 2D, `z` is 0.
  Vec3 position = {};
  Verdict verdict = {};

  template <int D>
  void count(const CharacterMove<D>& move) {
    ++moves;
    crushed += move.crushed ? 1 : 0;
    for (int axis = 0; axis < D; ++axis) position[axis] = move.position[axis];
  }
};

/// Plays any kind but `frame`.
template <int D>
WalkOutcome play_walk(const WalkSetup<D>& setup, Random& random);

/// Plays the same actions in a stationary copy of the layout and in one that moves at constant
/// velocity, and compares the moves.
template <int D>
WalkOutcome play_moving_frame(const WalkSetup<D>& setup, Random& random);

}  // namespace surefoot::app::soak
