// Turns the mouse and the keys into commands, selections and moves of the camera.
#pragma once

#include <set>

#include <SDL_events.h>

#include "zombeesh/window/table.hpp"

namespace zombeesh {

/// It keeps its own account of what is held, from the events. SDL's account is of the present, and
/// after a slow frame that is not what was held at the time of a click.
class Input {
 public:
  void handle(const SDL_Event& event, Table& table);
  /// Moves the camera by the held keys and the screen's edges.
  void scroll(Table& table, double seconds) const;

 private:
  void press_key(const SDL_KeyboardEvent& key, Table& table);
  void use_group(std::size_t number, Table& table);
  void move_mouse(Vec2 to, Table& table);
  void press_left(Table& table);
  void release_left(int clicks, Table& table);
  static void release_right(Table& table);
  [[nodiscard]] bool holds(int modifiers) const { return (modifiers_ & modifiers) != 0; }

  std::set<SDL_Keycode> keys_;
  int modifiers_ = 0;
  bool is_on_minimap_ = false;
  /// The right or middle button went down here. It is a click until the mouse has gone some way.
  std::optional<Vec2> grip_;
  bool is_dragging_map_ = false;
  std::size_t last_group_ = 0;
  double last_group_at_ = -1;
};

}  // namespace zombeesh
