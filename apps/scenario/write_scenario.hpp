// Writes scenario files. Every number reads back as the same double.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <surefoot/level3.hpp>

#include "scenario/scenario.hpp"

namespace surefoot::app {

/// A 3D scenario as its file holds it: the level is named, not loaded.
struct ScenarioScript {
  std::string description;
  /// Ticks a second.
  double rate = 60;
  /// From the working directory. Empty for none.
  std::filesystem::path level;
  LevelOptions level_options;
  std::vector<ScenarioCharacter<3>> characters;
};

/// Adds one tick to a list of inputs, by lengthening the last one if that plays the same.
void append_tick(std::vector<HeldInput<3>>& inputs, const CharacterInput3& input);

/// Replaces the file in one step. If both it and the level are inside the working directory, the
/// level's path is relative, so that a project can be moved; otherwise it is absolute. Throws
/// `InputError`, also for what the format cannot hold.
void write_scenario(const std::filesystem::path& file, const ScenarioScript& script);

}  // namespace surefoot::app
