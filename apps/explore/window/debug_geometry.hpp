// Unlit debug lines and triangles. They are depth-tested, so walls hide them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "explore/window/view.hpp"

namespace surefoot::app::explore {

struct DebugVertex {
  /// Relative to the camera.
  std::array<float, 3> position;
  std::array<std::uint8_t, 4> color;
};

struct DebugGeometry {
  std::vector<DebugVertex> lines, triangles;
};

/// Shot marks, conveyor arrows, water, triggers and the BVH.
DebugGeometry debug_geometry(const Explorer& explorer, const View& view,
                             const DisplayOptions& shown);

}  // namespace surefoot::app::explore
