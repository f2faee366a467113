// How the world maps to the window, and what is shown of it.
#pragma once

#include <optional>
#include <utility>

#include "explore/explorer.hpp"

namespace surefoot::app::explore {

/// What the user has switched on.
struct Shown {
  bool panels = true, shadows = true, smooth = true;
  bool contacts = false, ground = false, slopes = false, tree = false, triangles = false;
};

/// A perspective with no far limit.
struct View {
  /// `window` is in any unit.
  View(const Explorer& explorer, Vec2 window);

  /// A point's place in the window, if it is ahead.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// The same for what is ahead of a line.
  [[nodiscard]] std::optional<std::pair<Vec2, Vec2>> project(Vec3 a, Vec3 b) const;
  /// False only if no part of the ball can be seen.
  [[nodiscard]] bool may_see(Vec3 center, double radius) const;

  Vec2 size;
  Vec3 eye, ahead, right, up;
  /// Half the picture's width and height, at a distance of 1.
  Vec2 spread;
  /// The distance to the level, and to the near plane. The plane keeps as far off as the level
  /// allows, which gives depths their precision at any scale.
  double clearance, near;
};

}  // namespace surefoot::app::explore
