// A game as bytes, and back.
//
// The crowd keeps some memory of its own, such as which way round each unit is going, that cannot
// be read out. So a game that is read back is the same in all that the player can see, but does not
// play on to the same bits as the original. `Session` hides this by always playing on from the
// copy.
#pragma once

#include <memory>
#include <string>

#include "zombeesh/files/archive.hpp"
#include "zombeesh/rules/game.hpp"

namespace zombeesh {

void write_state(Archive& archive, const Game& game);

/// Checks everything, so that no file can bring the rules into a state that they cannot handle.
std::unique_ptr<Game> read_state(Archive& archive);

/// What writing and reading would give.
std::unique_ptr<Game> copy_of(const Game& game);

/// A fingerprint of all that `write_state` writes.
std::uint64_t state_hash(const Game& game);

}  // namespace zombeesh
