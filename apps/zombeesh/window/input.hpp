// Turns the mouse and the keys into commands, selections and moves of the camera.
#pragma once

#include <set>

#include <SDL_events.h>

#include "zombeesh/window/ui_state.hpp"

namespace zombeesh {

/// Tracks the held keys from the events. SDL's own state is the current one, which after a slow
/// frame is not what was held at the time of a click.
class Input {
 public:
  void handle(const SDL_Event& event, UiState& ui);
  /// Moves the camera by the held keys and the screen's edges.
  void scroll(UiState& ui, double seconds) const;

 private:
  void press_key(const SDL_KeyboardEvent& key, UiState& ui);
  void use_group(std::size_t number, UiState& ui);
  void move_mouse(Vec2 to, UiState& ui);
  void press_left(UiState& ui);
  void release_left(int clicks, UiState& ui);
  void release_right(UiState& ui) const;
  [[nodiscard]] bool holds(int modifiers) const { return (modifiers_ & modifiers) != 0; }

  std::set<SDL_Keycode> keys_;
  int modifiers_ = 0;
  bool is_on_minimap_ = false;
  /// Where the right or middle button went down. It counts as a click until the mouse moves far
  /// enough.
  std::optional<Vec2> press_position_;
  bool is_dragging_map_ = false;
  std::size_t last_group_ = 0;
  double last_group_at_ = -1;
};

}  // namespace zombeesh
