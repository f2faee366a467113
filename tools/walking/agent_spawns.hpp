// Finds where a horde can start, and where it can go.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

namespace surefoot::app {

/// Of some random places, one that can be reached from the most floor. The mesh must have floor.
Vec3 busiest_goal(const NavMesh& mesh);

/// Random places for the feet of agents, apart from each other and clear of the level, from which
/// the world's navigation mesh leads to `goal`. There are fewer than `count` if no more fit.
std::vector<Vec3> find_agent_spawns(const World3& world, Vec3 goal, std::size_t count,
                                    std::uint64_t seed);

}  // namespace surefoot::app
