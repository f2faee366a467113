// A scenario: a level, characters and their input. docs/scenarios.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include <surefoot/character.hpp>
#include <surefoot/shape.hpp>

namespace surefoot::app {

/// A shape that stands still, or moves and turns at a steady rate from time zero.
template <int D>
struct ScenarioBody {
  /// Where it is at time zero.
  Shape<D> shape;
  Vec<D> velocity = {};
  /// It spins about this point, which moves with it; in 3D, about +Y.
  Vec<D> pivot = {};
  double degrees_per_second = 0;
};

/// An input that is held for a while. Its jump is given on the first tick only.
template <int D>
struct HeldInput {
  std::uint64_t ticks = 0;
  CharacterInput<D> input = {};
};

template <int D>
struct ScenarioCharacter {
  CharacterDef<D> def = {};
  std::vector<HeldInput<D>> inputs;
};

template <int D>
struct Scenario {
  static constexpr std::uint64_t max_ticks = 100'000'000;
  static constexpr std::size_t max_characters = 1'000'000;

  /// The file that it came from, for messages.
  std::string name;
  /// Ticks a second.
  double rate = 60;
  std::vector<ScenarioBody<D>> bodies;
  std::vector<ScenarioCharacter<D>> characters;
};

/// Reads a scenario and the level that it names. Throws `InputError`.
std::variant<Scenario<2>, Scenario<3>> read_scenario(const std::filesystem::path& file);

}  // namespace surefoot::app
