// The readouts and notices round the edge of the window.
#pragma once

#include <deque>
#include <string>

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

/// The level, and where the player is: for the window's title.
std::string status_line(const Explorer& explorer);

class Hud {
 public:
  /// Shows a notice for a while.
  void add(const Notice& notice);
  /// `captured` is whether the mouse is captured for mouse look.
  void draw(const Explorer& explorer, const DisplayOptions& shown, bool captured, double seconds);

 private:
  struct Showing {
    Notice notice;
    double seconds_left;
  };

  void draw_notices(const Explorer& explorer, bool captured);

  std::deque<Showing> notices_;
};

}  // namespace surefoot::app::explore
