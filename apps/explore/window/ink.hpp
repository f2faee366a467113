// Unlit lines and triangles that are part of the scene, so that walls hide them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

struct InkVertex {
  /// From the camera.
  std::array<float, 3> position;
  std::array<std::uint8_t, 4> color;
};

struct Ink {
  std::vector<InkVertex> lines, triangles;
};

/// Shot marks, arrows on conveyors, water, triggers and the tree.
Ink ink_of(const Explorer& explorer, const View& view, const Shown& shown);

}  // namespace surefoot::app::explore
