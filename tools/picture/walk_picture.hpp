// The picture of a walk.
#pragma once

#include <span>

#include "common/level.hpp"
#include "picture/image.hpp"
#include "picture/trails.hpp"

namespace surefoot::app {

/// The level from above with the trails on it: one view for each storey that they run on.
Image draw_walk(const Level& level, std::span<const Trail> trails);

}  // namespace surefoot::app
