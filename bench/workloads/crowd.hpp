// The crowd workloads, for us and the peers: circles of radius 0.4 at 3 tiles a second in a walled
// square of 2.5 tiles a unit, with scattered blocks.
#pragma once

#include <span>
#include <vector>

#include <surefoot/tile_grid.hpp>

#include "harness/bench.hpp"

namespace surefoot::bench {

inline constexpr double crowd_radius = 0.4, crowd_speed = 3, crowd_tick = 1.0 / 60;

struct Arena {
  explicit Arena(std::size_t units);

  std::uint32_t side;
  std::vector<Tile> tiles;
  std::vector<Vec2> starts;  // In random order.
};

enum class CrowdGoal : std::uint8_t {
  roam,   // Each takes a new random heading every 30 to 120 ticks.
  siege,  // All head for the middle.
};

// Sets every unit's wanted velocity, plays one tick, and reads every position.
using CrowdTick = std::function<void(std::span<const Vec2> wanted, std::span<Vec2> positions)>;

struct CrowdRun {
  double ms_per_tick = 0;
  double last_ms_per_tick = 0;  // In the last second, when a siege is at its densest.
  double tiles_each = 0;        // Walked when roaming, and gained on the middle in a siege.
  // At the end, as percentages: the 99th percentile of overlap among touching pairs, of the
  // diameter; and the deepest that any unit is in a wall, of the radius.
  double overlap = 0, in_wall = 0;
};

CrowdRun play_crowd(const Arena& arena, CrowdGoal goal, int ticks, const CrowdTick& tick,
                    double (*clock)() = thread_seconds);

CrowdRun play_crowd_with_box2d(const Arena& arena, CrowdGoal goal, int ticks);
// The circles roam, and only the walls block them.
CrowdRun play_movers_with_box2d(const Arena& arena, int ticks);

}  // namespace surefoot::bench
