// Where a map's cells are, in pixels.
#pragma once

#include <vector>

#include <surefoot/level2.hpp>

namespace surefoot::loaders {

Vec2 to_units(const Level2& level, Vec2 pixels);

}  // namespace surefoot::loaders
