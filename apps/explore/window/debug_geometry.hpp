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

/// The colour is 0xRRGGBBAA.
DebugVertex debug_vertex(Vec3 at, std::uint32_t rgba);

struct DebugGeometry {
  std::vector<DebugVertex> lines, triangles;
};

/// Shot marks, conveyor arrows, water, triggers, the BVH and the navigation mesh.
DebugGeometry debug_geometry(const Explorer& explorer, const View& view,
                             const DisplayOptions& shown);

}  // namespace surefoot::app::explore
