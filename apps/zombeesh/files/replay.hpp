// A game as its start and the commands that were given.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zombeesh/files/archive.hpp"
#include "zombeesh/files/map.hpp"
#include "zombeesh/rules/commands.hpp"

namespace zombeesh {

struct Replay {
  struct Step {
    /// The step is applied after this many ticks.
    Tick when = 0;
    /// Empty where the game was saved, since saving rebuilds the game from its state.
    std::optional<Command> command;
  };

  /// A replay is deterministic only in a build that has the same two versions.
  std::uint32_t simulation = surefoot::simulation_version, rules = rules_version;
  MapSource map;
  /// What `write_state` wrote.
  std::string start;
  std::vector<Step> steps;
  Tick end = 0;
  std::uint64_t hash = 0;
};

/// Both throw `InputError`.
void write_replay(const std::filesystem::path& file, Replay replay);
Replay read_replay(const std::filesystem::path& file);

/// Plays a replay, a tick at a time.
class Playback {
 public:
  explicit Playback(Replay replay);

  /// The reference is valid until the next `tick`.
  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] const Replay& replay() const { return replay_; }

  void tick();
  [[nodiscard]] bool has_ended() const;
  /// Whether the game now has the hash that was recorded.
  [[nodiscard]] bool matches() const;
  /// A warning if the replay is from other simulation or rules versions; otherwise empty.
  [[nodiscard]] std::string version_warning() const;

 private:
  void take_due_steps();

  Replay replay_;
  std::unique_ptr<Game> game_;
  std::size_t next_step_ = 0;
};

}  // namespace zombeesh
