// A player in code, for tests, for demonstrations, and for tuning the balance.
#pragma once

#include <functional>

#include "zombeesh/rules/commands.hpp"

namespace zombeesh {

/// Call it before each tick. It rings the base with fences, builds guns toward the next wave,
/// trains soldiers and sends them about. It remembers nothing, so it can take over any game, and it
/// knows only what the screen shows. `give` must apply each command at once.
void play_scripted(const Game& game, const std::function<Refusal(const Command&)>& give);

}  // namespace zombeesh
