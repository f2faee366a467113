// Maps keyboard and mouse input to the explorer's actions.
#pragma once

#include <SDL.h>

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

/// Puts text on the clipboard, and prints it too: on X11 the clipboard is lost when the window
/// closes.
void copy_text(Explorer& explorer, const std::string& text);

class Controls {
 public:
  Controls(Explorer& explorer, DisplayOptions& shown) : explorer_(explorer), shown_(shown) {}

  /// Handles the events since the last frame, and gives the buttons for this one.
  Buttons poll();

  [[nodiscard]] bool quitting() const { return quitting_; }
  /// Whether the mouse is captured for mouse look.
  [[nodiscard]] bool captured() const { return captured_; }

 private:
  void handle(const SDL_Event& event);
  void press_key(const SDL_Keysym& key);
  void press_button(int button);
  void capture(bool captured);
  void step_finding(bool forward);

  Explorer& explorer_;
  DisplayOptions& shown_;
  bool quitting_ = false, captured_ = false, jump_ = false, clicked_ = false;
};

}  // namespace surefoot::app::explore
