// A player in code, for tests, for demonstrations, and for tuning the balance.
#pragma once

#include <functional>

#include "zombeesh/rules/commands.hpp"

namespace zombeesh {

/// Call before each tick. The bot rings the base with fences, builds guns toward the next wave, and
/// trains and moves soldiers. It has no state, so it can take over any game, and it uses only what
/// the screen shows. `give` must apply each command at once.
void play_scripted(const Game& game, const std::function<CommandError(const Command&)>& give);

}  // namespace zombeesh
