// Finds where characters can stand in a level.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/world3.hpp>

#include "common/level.hpp"

namespace surefoot::app {

/// Whether rays up and to all four sides hit back faces. `world` must hold only `mesh`.
bool is_inside_solid(const World3& world, const LevelMesh& mesh, Vec3 point);

/// Random points, spread evenly over the floors, where the character fits and is grounded. The mesh
/// may have any winding. Throws `InputError` if there is no such point.
std::vector<Vec3> find_spawn_points(const Level& level, const CharacterDef3& character,
                                    std::size_t count, std::uint64_t seed);

}  // namespace surefoot::app
