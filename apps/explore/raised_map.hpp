// Turns a 2D map into a level to walk in. The map's X stays X, and its Y becomes Z.
#pragma once

#include <optional>

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

namespace surefoot::app::explore {

/// A floor at Y = 0, which is object and material 0, and all that is solid as walls, which are 1.
LevelMesh raise_map(const Level2& map, double height);

/// The place on that floor nearest to `wanted` that is clear of solids by `radius`, if any is.
std::optional<Vec3> free_place(const Level2& map, Vec2 wanted, double radius);

}  // namespace surefoot::app::explore
