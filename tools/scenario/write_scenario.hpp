// Writes scenario files. Every number reads back as the same double.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/level3.hpp>

#include "common/json_writer.hpp"
#include "scenario/scenario.hpp"
#include "scenario/solid.hpp"

namespace surefoot::app {

/// An element of `shapes`. The members are as in `ScenarioBody`.
struct ScriptBody {
  Solid solid;
  double angle = 0;
  Vec3 offset = {};
  std::vector<Leg<3>> legs = {};
  std::optional<Surface3> surface = {};
};

/// A 3D scenario as its file holds it: the level is named, not loaded.
struct ScenarioScript {
  std::string description;
  /// Ticks a second.
  double rate = 60;
  /// The level's path, relative to the working directory. Empty for none.
  std::filesystem::path level;
  LevelOptions level_options;
  std::vector<ScenarioCharacter<3>> characters;
  std::vector<ScriptBody> shapes = {};
};

/// Appends one tick of input. If it equals the last input, that is held one tick longer instead.
void append_tick(std::vector<HeldInput<3>>& inputs, const CharacterInput3& input, double height = 0,
                 std::shared_ptr<const Orders<3>> orders = {});

/// An element of `characters`, without input.
std::string character_json(const CharacterDef3& def);
/// An element of `shapes`.
Json body_json(const ScriptBody& body, double rate);

/// Replaces the file in one step. If both it and the level are inside the working directory, the
/// level's path is relative, so that a project can be moved; otherwise it is absolute. Throws
/// `InputError`, also for what the format cannot hold.
void write_scenario(const std::filesystem::path& file, const ScenarioScript& script);

}  // namespace surefoot::app
