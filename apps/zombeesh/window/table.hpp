// All that the player has in front of them: the match, and how they are looking at it. `Input`
// changes it, and `Screen` draws it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <surefoot/kit.hpp>

#include "zombeesh/window/app.hpp"
#include "zombeesh/window/effects.hpp"
#include "zombeesh/window/layout.hpp"

namespace zombeesh {

/// What covers the map. The game waits while anything does.
enum class Sheet : std::uint8_t { none, help, menu };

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

struct Table {
  Table(Match first, const Desk& desk, WindowOptions settings, Vec2 window_size);

  [[nodiscard]] const Game& game() const { return match.game(); }

  /// Puts another match on the table.
  void begin(Match next, const Desk& desk = {});
  void resize(Vec2 window_size);
  /// Runs the ticks that fall due in a frame.
  void advance(double seconds);

  /// Gives a command, and tells the player if it is refused. Returns whether it was carried out.
  bool give(const Command& command);
  void tell(std::string text, bool is_bad = false);

  [[nodiscard]] Desk desk() const;
  [[nodiscard]] std::vector<Entity> selected_soldiers() const;
  /// The point of the world under the mouse.
  [[nodiscard]] Vec2 cursor() const { return camera.to_world(mouse); }
  /// What releasing the button would build: one building, or a dragged line.
  [[nodiscard]] std::vector<Build> plan() const;
  /// The game's time in seconds, smoothly between ticks.
  [[nodiscard]] double seconds() const;

  Match match;
  /// Counts the matches, so that the screen knows when to fetch another map's art.
  int match_number = 0;
  WindowOptions options;
  Layout layout;
  kit::Camera camera;
  kit::FixedStep clock{tick_seconds};
  Effects effects;

  kit::Selection selection;
  std::array<kit::Selection, 10> groups;
  std::vector<Build> ruins;
  /// What the mouse is placing.
  std::optional<BuildingKind> tool;
  std::optional<Drag> drag;
  Vec2 mouse = {-1, -1};

  Sheet sheet = Sheet::none;
  /// The menu that ends a game shows its buttons late, or a click meant for the fight would hit
  /// one.
  double menu_works_at = 0;
  bool is_paused = false, shows_overlay = false, is_leaving = false;
  /// Of the next game that is begun.
  Difficulty difficulty = Difficulty::normal;
  std::vector<Notice> notices;
  /// Real seconds, for what blinks even in a pause.
  double wall_clock = 0;

 private:
  void look(const Desk& desk);
  void tick();
  void report(const Happening& happening);
};

/// "there is no room" as "There is no room".
std::string sentence(std::string_view text);

}  // namespace zombeesh
