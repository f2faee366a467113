// Saves what a game has recorded.
#pragma once

#include <filesystem>

#include "explore/game.hpp"

namespace surefoot::app::explore {

/// The first of recording-1.json, recording-2.json and so on that is not in the folder.
std::filesystem::path free_recording_name(const std::filesystem::path& folder);

/// Writes the recording as a scenario. The scenario names the level's file if that is unchanged
/// since it was loaded, and otherwise embeds the geometry. Throws `InputError`.
void write_recording(const Game& game, const std::filesystem::path& file);

}  // namespace surefoot::app::explore
