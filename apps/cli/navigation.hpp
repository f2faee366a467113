// What the commands that use a navigation mesh share.
#pragma once

#include <string>

#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

#include "common/level.hpp"

namespace surefoot::app {

/// A world with the level and its navigation mesh. It shows progress, and throws `InputError` if
/// the level is too large or has no floor.
World3 navigable_world(const Level& level, const NavSettings& settings, const Executor& executor);

/// "1,200 polygons, 300 links".
std::string nav_mesh_text(const NavMesh& mesh);

}  // namespace surefoot::app
