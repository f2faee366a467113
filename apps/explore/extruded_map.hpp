// Extrudes a 2D map into a 3D level. The map's X stays X, and its Y becomes Z.
#pragma once

#include <optional>

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

namespace surefoot::app::explore {

/// A floor at Y = 0 (object and material 0), with the solids as walls (object and material 1).
LevelMesh extrude_map(const Level2& map, double height);

/// The point of that floor nearest to `wanted` with no solid within `radius`, if there is one.
std::optional<Vec3> free_place(const Level2& map, Vec2 wanted, double radius);

}  // namespace surefoot::app::explore
