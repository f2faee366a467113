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

/// A while in which a body moves and turns at a steady rate.
template <int D>
struct Leg {
  std::uint64_t ticks = 0;
  Vec<D> velocity = {};
  double degrees_per_second = 0;
};

/// A shape that stands still, moves and turns at a steady rate from time zero, or follows legs.
template <int D>
struct ScenarioBody {
  /// Where it is at time zero, before `angle` and `offset`.
  Shape<D> shape;
  Vec<D> velocity = {};
  /// It spins about this point, which moves with it; in 3D, about +Y.
  Vec<D> pivot = {};
  double degrees_per_second = 0;
  /// At time zero it has already been turned and moved by this much.
  double angle = 0;
  Vec<D> offset = {};
  /// In place of the steady rates. After the last it stands still.
  std::vector<Leg<D>> legs = {};
  /// Makes it ice or a conveyor.
  std::optional<Surface<D>> surface = {};
};

/// What a game does to a character besides moving it, in this order.
template <int D>
struct Orders {
  /// All but its position, layers and mask. Without room for them, it stays as it is.
  std::optional<CharacterDef<D>> settings = {};
  std::optional<Vec<D>> teleport = {};
  std::optional<Vec<D>> set_velocity = {};
};

/// An input that is held for a while. Its jump and its orders are given on the first tick only.
template <int D>
struct HeldInput {
  std::uint64_t ticks = 0;
  CharacterInput<D> input = {};
  /// Above 0, it crouches or stands to this height as soon as there is room.
  double height = 0;
  /// Null for none. Few inputs have any, so they are kept apart.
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
