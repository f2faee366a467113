// `surefoot horde` on a 3D level.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include <surefoot/level3.hpp>

namespace surefoot::app {

/// The command's options. Without `units`, it takes `default_units` or half of what fits.
struct LevelHorde {
  std::filesystem::path file, positions, picture;
  LevelOptions level_options;
  std::optional<std::uint64_t> units;
  std::optional<Vec3> goal;
  std::uint64_t default_units = 0, ticks = 0, seed = 0, threads = 0;
  double speed = 0;
  bool json = false;
};

/// Sends agents to the goal, and prints the report. Throws `InputError`.
void run_level_horde(const LevelHorde& options);

}  // namespace surefoot::app
