// The panels at the left of the window.
#pragma once

#include <array>

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

class Panels {
 public:
  Panels(Explorer& explorer, DisplayOptions& shown) : explorer_(explorer), shown_(shown) {}

  void draw();

 private:
  void level();
  void view();
  void overlays();
  void measure();
  void horde();
  void audit();
  void findings();

  Explorer& explorer_;
  DisplayOptions& shown_;
  std::array<char, 4096> path_ = {};
  std::optional<std::size_t> listed_finding_;
  bool had_audit_ = false, had_marks_ = false;
};

/// The panel that tunes the character.
void character_panel(Explorer& explorer);

}  // namespace surefoot::app::explore
