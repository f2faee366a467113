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
  /// The frames to run, or 0 for no limit. With a limit each frame is one tick, so that screenshots
  /// are reproducible.
  std::uint64_t frames = 0;
  std::string font;
  /// A game that starts muted opens no audio device until it is unmuted.
  bool is_muted = false;
};

/// Runs until the player quits, and returns the match that was then in play. Throws `InputError`.
Match play_in_window(Match match, const SavedUi& saved_ui, const WindowOptions& options);

}  // namespace zombeesh
