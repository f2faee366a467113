// One seed of the soak: an arena at some size and place, and some walks through it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/state_hash.hpp"
#include "scenario/write_scenario.hpp"
#include "soak/arena.hpp"
#include "soak/judge.hpp"

namespace surefoot::app::soak {

inline constexpr std::uint64_t walks_per_seed = 10;
inline constexpr std::uint64_t moves_per_walk = 1000;
inline constexpr std::uint64_t moves_per_seed = walks_per_seed * moves_per_walk;

/// What was walked.
struct Tally {
  std::uint64_t moves = 0;
  /// Moves by `ArenaKind` and by `CharacterShape3`.
  std::array<std::uint64_t, 3> by_arena = {}, by_shape = {};
  /// Moves at under 0.1 m/s times the size, at over 15 times, and at 4,000 m/s or more.
  std::uint64_t crawls = 0, dashes = 0, at_top_speed = 0;
  /// Moves at over 100 km from the origin, and moves that stood blocked.
  std::uint64_t far_out = 0, blocked = 0;
  /// The deepest that any move ended in a triangle, divided by the size.
  double deepest = 0;

  void add(const Tally& other);
};

/// A walk that the judge stopped.
struct Failure {
  std::uint64_t seed = 0, walk = 0, tick = 0;
  Fault fault = Fault::inside;
  Vec3 position;
  /// It ends on that tick.
  ScenarioScript script;
};

struct Outcome {
  Tally tally;
  /// Of where each walk ended.
  StateHash hash;
  std::vector<Failure> failures;
};

/// Plays a seed in this arena.
Outcome play_in(const Arena& arena, std::uint64_t seed);

/// Plays a seed in a soup, in a closed level or in one of `levels`, as the seed has it.
Outcome play_seed(std::span<const Arena> levels, std::uint64_t seed);

}  // namespace surefoot::app::soak
