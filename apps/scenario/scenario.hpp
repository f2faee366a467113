// A scenario: a level, characters and their input. docs/scenarios.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <surefoot/character.hpp>
#include <surefoot/shape.hpp>

namespace surefoot::app {

/// A shape that stands still, or moves and turns at a steady rate from time zero.
struct ScenarioBody {
  /// Where it is at time zero.
  Shape3 shape;
  Vec3 velocity = {};
  /// It spins about +Y through this point, which moves with it.
  Vec3 pivot = {};
  double degrees_per_second = 0;
};

/// An input that is held for a while. Its jump is given on the first tick only.
struct HeldInput {
  std::uint64_t ticks = 0;
  CharacterInput3 input = {};
};

struct ScenarioCharacter {
  CharacterDef3 def = {};
  std::vector<HeldInput> inputs;
};

struct Scenario {
  static constexpr std::uint64_t max_ticks = 100'000'000;
  static constexpr std::size_t max_characters = 1'000'000;

  /// The file that it came from, for messages.
  std::string name;
  /// Ticks a second.
  double rate = 60;
  std::vector<ScenarioBody> bodies;
  std::vector<ScenarioCharacter> characters;
};

/// Reads a scenario and the level that it names. Throws `InputError`.
Scenario read_scenario(const std::filesystem::path& file);

}  // namespace surefoot::app
