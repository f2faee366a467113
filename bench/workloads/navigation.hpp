// The navigation workloads, for us and for Recast and Detour.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <surefoot/nav_settings.hpp>

#include "harness/bench.hpp"

namespace surefoot::bench {

inline constexpr double agent_speed = 3.5, agent_tick = 1.0 / 60;
inline constexpr int agent_ticks = 300;

struct Trip {
  Vec3 from, to;
};

/// A level as Recast bakes it for Detour: one mesh, at our cell size.
class DetourLevel {
 public:
  virtual ~DetourLevel() = default;

  /// The time of the bake alone, and the area of floor.
  [[nodiscard]] virtual Sample bake_cost() const = 0;
  /// From finding the two polygons to the straight path. Negative if that is not complete.
  virtual double path_length(const Trip& trip) = 0;
  /// Plays `agent_ticks` with an agent for each trip, and returns the seconds that took.
  virtual double play_agents(std::span<const Trip> trips, std::vector<Vec3>& ends) = 0;
};

std::unique_ptr<DetourLevel> bake_with_recast(const app::Level& level, const NavSettings& settings);

/// What both sides report of a build. Recast keeps a radius from every ledge, so it has less floor.
inline Sample bake_sample(double seconds, double area) {
  return {seconds * 1e3, {{"floor area", area, 0.15}}};
}

}  // namespace surefoot::bench
