// Serializes a game.
//
// The format leaves out the crowd's own state, such as which side each unit is passing on, and the
// ways and formations of orders. A game that is read back looks the same, but diverges from the
// original as it runs. So `Session` always continues from the copy.
#pragma once

#include <memory>
#include <string>

#include "zombeesh/files/archive.hpp"
#include "zombeesh/rules/game.hpp"

namespace zombeesh {

void write_state(Archive& archive, const Game& game);

/// Validates everything, so that no file can put the rules into a state that they cannot handle.
std::unique_ptr<Game> read_state(Archive& archive);

/// The game as it would be after writing and reading it.
std::unique_ptr<Game> copy_of(const Game& game);

/// A hash of all that `write_state` writes.
std::uint64_t state_hash(const Game& game);

}  // namespace zombeesh
