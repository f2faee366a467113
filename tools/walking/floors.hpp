// Finds where characters can stand in a level.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/world3.hpp>

#include "common/level.hpp"

namespace surefoot::app {

/// Whether the backs of faces are above a point and all round it. The world holds just that mesh.
bool is_inside_solid(const World3& world, const LevelMesh& mesh, Vec3 point);

/// Seeded places, spread evenly over the floors, where such a character is free and grounded.
/// Any winding will do. Throws `InputError` if there is no such place.
std::vector<Vec3> find_spawn_points(const Level& level, const CharacterDef3& character,
                                    std::size_t count, std::uint64_t seed);

}  // namespace surefoot::app
