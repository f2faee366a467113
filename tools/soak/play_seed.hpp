// Plays one seed of the soak: several walks through an arena, or through generated scenes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/state_hash.hpp"
#include "scenario/write_scenario.hpp"
#include "soak/arena.hpp"
#include "soak/arena_judge.hpp"
#include "soak/scene_seed.hpp"

namespace surefoot::app::soak {

inline constexpr std::uint64_t walks_per_seed = 10;
inline constexpr std::uint64_t moves_per_walk = 1000;
inline constexpr std::uint64_t moves_per_seed = walks_per_seed * moves_per_walk;

/// Counts of what was played, for the report.
struct Tally {
  std::uint64_t moves = 0;
  /// Moves in scenes: by `SceneKind`, and in 2D. The other four are as in `WalkOutcome`.
  std::array<std::uint64_t, scene_kind_names.size()> by_scene = {};
  std::uint64_t in_2d = 0, riding = 0, stacked = 0, crushed = 0, changes = 0;
  /// The rest count arenas only. Moves by `ArenaKind` and by `CharacterShape3`.
  std::array<std::uint64_t, 3> by_arena = {}, by_shape = {};
  /// Moves at under 0.1 m/s times the scale, at over 15 m/s times the scale, and at 4,000 m/s or
  /// more.
  std::uint64_t crawls = 0, dashes = 0, at_top_speed = 0;
  /// Moves over 100 km from the origin, and moves that had input and stood still.
  std::uint64_t far_out = 0, blocked = 0;
  /// The deepest that any move ended in a triangle, divided by the scale.
  double deepest = 0;

  void add(const Tally& other);
};

/// A walk in an arena that ended in a fault.
struct Failure {
  std::uint64_t seed = 0, walk = 0, tick = 0;
  Fault fault = Fault::inside;
  Vec3 position;
  /// Replays the walk up to `tick`.
  ScenarioScript script;
};

struct SceneFailure {
  SceneId id;
  Finding finding;
};

struct Outcome {
  Tally tally;
  /// A hash of the positions at which the walks ended.
  StateHash hash;
  std::vector<Failure> failures;
  std::vector<SceneFailure> scene_failures;
};

/// Plays a seed in this arena.
Outcome play_in(const Arena& arena, std::uint64_t seed);

/// Plays a seed in a soup or a closed level that is generated from that seed.
Outcome play_generated(ArenaKind kind, std::uint64_t seed);

/// Plays a seed in scenes of one kind.
Outcome play_scenes(SceneKind kind, std::uint64_t seed);

}  // namespace surefoot::app::soak
