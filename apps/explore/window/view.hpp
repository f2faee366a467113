// The camera's projection, and the display options.
#pragma once

#include <optional>
#include <utility>

#include "explore/explorer.hpp"

namespace surefoot::app::explore {

/// The panels, effects and overlays that are switched on.
struct DisplayOptions {
  bool panels = true, shadows = true, smooth = true;
  bool contacts = false, ground = false, slopes = false, tree = false, triangles = false;
};

/// A perspective projection with no far plane.
struct View {
  /// `window` is the window's size, in any unit.
  View(const Explorer& explorer, Vec2 window);

  /// A point's position in the window, if it is in front of the camera.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// Projects the part of a segment that is in front of the camera.
  [[nodiscard]] std::optional<std::pair<Vec2, Vec2>> project(Vec3 a, Vec3 b) const;
  /// Frustum culling: false only if no part of the sphere is visible.
  [[nodiscard]] bool may_see(Vec3 center, double radius) const;

  Vec2 size;
  Vec3 eye, ahead, right, up;
  /// Half the picture's width and height, at a distance of 1.
  Vec2 spread;
  /// The distance to the level, and to the near plane. The plane is as far away as the level
  /// allows, which keeps depth precise at any scale.
  double clearance, near;
};

}  // namespace surefoot::app::explore
