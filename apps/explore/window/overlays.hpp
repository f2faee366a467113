// What is drawn over the scene and through its walls: the crosshair, the ruler, the character's
// contacts and ground, a path, and the audit's findings.
#pragma once

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

class Overlays {
 public:
  void draw(const Explorer& explorer, const View& view, const DisplayOptions& shown,
            double seconds);

 private:
  // Contacts stay on screen for a while, since one may last only a tick.
  struct RecentTouch {
    Touch3 touch;
    double age = 0;
  };
  std::vector<RecentTouch> touches_;
};

}  // namespace surefoot::app::explore
