// Pictures of a navigation mesh with a path or a horde on it.
#pragma once

#include <span>

#include <surefoot/nav_mesh.hpp>

#include "common/level.hpp"
#include "picture/image.hpp"

namespace surefoot::app {

/// One view for each storey that the path runs on. `goal` is where it was asked to end.
Image draw_path(const Level& level, const NavMesh& mesh, const NavPath& path, Vec3 goal);

/// One view for each storey that agents are on.
Image draw_agents(const Level& level, const NavMesh& mesh, std::span<const Vec3> agents, Vec3 goal);

}  // namespace surefoot::app
