// The game in a window.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "zombeesh/files/match.hpp"

namespace zombeesh {

struct WindowOptions {
  /// If these are empty, the files go to the user's own folder for the game.
  std::filesystem::path save_file, replay_file;
  std::filesystem::path screenshot;
  /// With a limit, each frame is one tick however long it takes, so that screenshots repeat.
  std::uint64_t frames = 0;
  std::string font;
};

/// Plays until the player leaves, and gives back the match that was on then. Throws `InputError`.
Match play_in_window(Match match, const Desk& desk, const WindowOptions& options);

}  // namespace zombeesh
