// A scenario: a level, characters and their input. docs/scenarios.md describes the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <surefoot/character.hpp>
#include <surefoot/shape.hpp>

namespace surefoot::app {

/// One segment of a body's path, in which it moves and turns at a constant rate.
template <int D>
struct Leg {
  std::uint64_t ticks = 0;
  Vec<D> velocity = {};
  double degrees_per_second = 0;
};

/// A shape that stands still, moves and turns at a steady rate from time zero, or follows legs.
template <int D>
struct ScenarioBody {
  /// The shape at time zero, before `angle` and `offset` are applied.
  Shape<D> shape;
  Vec<D> velocity = {};
  /// The body spins about this point, which moves with it. In 3D the axis is +Y.
  Vec<D> pivot = {};
  double degrees_per_second = 0;
  /// The body's rotation and translation at time zero.
  double angle = 0;
  Vec<D> offset = {};
  /// A path to follow instead of the constant velocities. After the last leg the body stands still.
  std::vector<Leg<D>> legs = {};
  /// Makes the body ice or a conveyor.
  std::optional<Surface<D>> surface = {};
};

/// Changes to a character other than its input. They are applied in this order.
template <int D>
struct Orders {
  /// New settings, except position, layers and mask. They are skipped if there is no room for them.
  std::optional<CharacterDef<D>> settings = {};
  std::optional<Vec<D>> teleport = {};
  std::optional<Vec<D>> set_velocity = {};
};

/// An input that is held for a while. Its jump and its orders are given on the first tick only.
template <int D>
struct HeldInput {
  std::uint64_t ticks = 0;
  CharacterInput<D> input = {};
  /// If above 0, the character crouches or stands to this height as soon as there is room.
  double height = 0;
  /// Null for none. Few inputs have orders, so they are stored out of line.
  std::shared_ptr<const Orders<D>> orders = {};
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

  /// The file's name, for messages.
  std::string name;
  /// Ticks a second.
  double rate = 60;
  std::vector<ScenarioBody<D>> bodies;
  std::vector<ScenarioCharacter<D>> characters;
};

/// Reads a scenario and the level that it names. Throws `InputError`.
std::variant<Scenario<2>, Scenario<3>> read_scenario(const std::filesystem::path& file);

}  // namespace surefoot::app
