// A game that is being played: it records itself, and can be saved and loaded.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <vector>

#include "zombeesh/files/map.hpp"
#include "zombeesh/files/replay.hpp"

namespace zombeesh {

/// What a save holds of the player's side of the screen. The rules never see it.
struct Desk {
  Vec2 camera;
  /// Pixels for each cell; 0 in a save that was made without a window.
  double zoom = 0;
  std::vector<Entity> selection;
  std::array<std::vector<Entity>, 10> groups;
  /// What has fallen, and may be built again with one key.
  std::vector<Build> ruins = {};
};

/// Whatever touches a file throws `InputError`, and leaves the game and any old file as they were.
class Session {
 public:
  /// Plays on from a copy of `game`.
  Session(const Game& game, MapSource map);
  static Session load(const std::filesystem::path& file, Desk& desk);

  /// Good until the next `save`.
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] const MapSource& map() const { return record_.map; }

  Refusal give(const Command& command);
  void tick() { zombeesh::tick(*game_); }
  void preview_routes() { zombeesh::preview_routes(*game_); }

  /// Writes the file, then plays on from what it wrote, just as if that had been loaded.
  void save(const std::filesystem::path& file, const Desk& desk);
  /// All that has happened since the game was begun or loaded.
  [[nodiscard]] Replay replay() const;

 private:
  Session(std::unique_ptr<Game> fresh, MapSource map);

  std::unique_ptr<Game> game_;
  Replay record_;
};

}  // namespace zombeesh
