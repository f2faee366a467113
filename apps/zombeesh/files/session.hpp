// A game that is being played: it records itself, and can be saved and loaded.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "zombeesh/files/map.hpp"
#include "zombeesh/files/replay.hpp"

namespace zombeesh {

/// The UI state that a save holds. The rules never see it.
struct SavedUi {
  Vec2 camera;
  /// Pixels for each cell; 0 in a save that was made without a window.
  double zoom = 0;
  std::vector<Entity> selection;
  std::array<std::vector<Entity>, 10> groups;
  /// Destroyed buildings, which one key rebuilds.
  std::vector<Build> ruins = {};
};

/// File operations throw `InputError`, and then leave the game and any old file as they were.
class Session {
 public:
  /// Plays on from a copy of `game`.
  Session(const Game& game, MapSource map);
  static Session load(const std::filesystem::path& file, SavedUi& saved_ui);

  /// The reference is valid until the next `save`.
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] const MapSource& map() const { return record_.map; }

  CommandError give(const Command& command);
  void tick() { zombeesh::tick(*game_); }
  void preview_routes() { zombeesh::preview_routes(*game_); }

  /// Writes the file, then continues from the saved state, exactly as if that had been loaded.
  void save(const std::filesystem::path& file, const SavedUi& saved_ui);
  /// All that has happened since the game was begun or loaded.
  [[nodiscard]] Replay replay() const;

 private:
  Session(std::unique_ptr<Game> fresh, MapSource map);

  std::unique_ptr<Game> game_;
  Replay record_;
};

}  // namespace zombeesh
