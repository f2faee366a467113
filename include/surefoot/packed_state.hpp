/// A character's state in few bytes, for multiplayer over a network. To keep a state in a file, use
/// `World::store`.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <surefoot/character.hpp>
#include <surefoot/result.hpp>

namespace surefoot {

/// The same bytes on every machine. A walking character takes about 70, and one on a moving
/// platform about 100.
struct PackedState {
  /// No state takes more.
  static constexpr std::size_t max_size = 384;

  std::array<std::byte, max_size> storage = {};
  std::size_t size = 0;

  /// What to send.
  [[nodiscard]] std::span<const std::byte> bytes() const { return {storage.data(), size}; }
};

/// Keeps all that a move reads, to the bit. `ground.point` and `ground.normal` only report: they
/// come back as `position` and with seven digits, until the next move.
[[nodiscard]] PackedState pack_state(const CharacterState2& state);
[[nodiscard]] PackedState pack_state(const CharacterState3& state);

/// Reads what `pack_state` wrote: `unpack_state<3>(bytes)`. Bytes that are damaged or cut short,
/// or from another dimension or `simulation_version`, are rejected.
template <int D>
Result<CharacterState<D>> unpack_state(std::span<const std::byte> bytes);

}  // namespace surefoot
