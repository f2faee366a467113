// Draws a level from straight above, shaded by height.
#pragma once

#include "common/level.hpp"
#include "picture/image.hpp"

namespace surefoot::app {

inline constexpr Color picture_background = Color::hex(0x0d1117);

/// The projection of the level onto a picture: +X runs right and +Z down.
struct PlanView {
  /// The point of the level at the top left corner. Its Y is the base of all heights.
  Vec3 corner;
  double pixels_per_unit;
  int width, height;
  /// The heights that get the two ends of the colour scale.
  double low, high;

  [[nodiscard]] Vec2 project(Vec3 point) const {
    return Vec2{point.x - corner.x, point.z - corner.z} * pixels_per_unit;
  }
};

/// The colour of a height, from 0 for the lowest to 1 for the highest.
Color height_color(double fraction);

/// Draws all that is below `cut`, and outlines the walls that reach through it.
Image draw_plan(const LevelMesh& mesh, const PlanView& view, double cut);

}  // namespace surefoot::app
