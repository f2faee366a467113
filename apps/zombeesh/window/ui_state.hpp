// The state of the UI: the match, the camera, the selection and the menus. `Input` changes it, and
// `Screen` draws it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <surefoot/kit.hpp>

#include "zombeesh/sound/cues.hpp"
#include "zombeesh/window/app.hpp"
#include "zombeesh/window/effects.hpp"
#include "zombeesh/window/layout.hpp"

namespace zombeesh {

/// The dialog that covers the map. The game is paused while there is one.
enum class Dialog : std::uint8_t { none, help, menu };

/// The left button is down on the map. It started at `from`, in the world.
struct Drag {
  Vec2 from;
  bool is_circle = false;
};

struct Notice {
  std::string text;
  bool is_bad = false;
  double seconds_left = 0;
};

struct UiState {
  UiState(Match first, const SavedUi& saved_ui, WindowOptions settings, Vec2 window_size);

  [[nodiscard]] const Game& game() const { return match.game(); }

  /// Switches to another match.
  void begin(Match next, const SavedUi& saved_ui = {});
  void resize(Vec2 window_size);
  /// Runs the ticks that fall due in a frame.
  void advance(double seconds);

  /// Issues a command, and notifies the player if it fails. Returns whether it was applied.
  bool give(const Command& command);
  void notify(std::string text, bool is_bad = false);
  /// Plays a sound that has no place on the map.
  void play(Sound sound) { cues.push_back({sound}); }

  [[nodiscard]] SavedUi saved_ui() const;
  [[nodiscard]] std::vector<Entity> selected_soldiers() const;
  /// The point of the world under the mouse.
  [[nodiscard]] Vec2 cursor() const { return camera.to_world(mouse); }
  /// What releasing the button would build: one building, or a dragged line.
  [[nodiscard]] std::vector<Build> plan() const;
  /// Game time in seconds, interpolated between ticks.
  [[nodiscard]] double seconds() const;

  Match match;
  /// Counts the matches, so that the screen knows when to fetch another map's art.
  int match_number = 0;
  WindowOptions options;
  Layout layout;
  kit::Camera camera;
  kit::FixedStep clock{tick_seconds};
  Effects effects;
  /// The sounds of this frame, which the main loop plays and clears.
  std::vector<Cue> cues;
  /// Why no audio device could be opened. Otherwise it is empty.
  std::string sound_failure;

  kit::Selection selection;
  std::array<kit::Selection, 10> groups;
  std::vector<Build> ruins;
  /// What the mouse is placing.
  std::optional<BuildingKind> tool;
  std::optional<Drag> drag;
  Vec2 mouse = {-1, -1};

  Dialog dialog = Dialog::none;
  /// When the menu's buttons appear. At the end of a game they are delayed, so that a click meant
  /// for the fight does not hit one.
  double menu_enabled_at = 0;
  bool is_paused = false, shows_overlay = false, is_quitting = false;
  /// The difficulty of the next game.
  Difficulty difficulty = Difficulty::normal;
  std::vector<Notice> notices;
  /// Real seconds, for what blinks even in a pause.
  double wall_clock = 0;

 private:
  void look(const SavedUi& saved_ui);
  void tick();
  void report(const GameEvent& event);
};

/// "there is no room" as "There is no room".
std::string sentence(std::string_view text);

}  // namespace zombeesh
