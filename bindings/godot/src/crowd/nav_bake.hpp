#pragma once

#include <surefoot/nav_mesh.hpp>

#include "space/space.hpp"

namespace surefoot::godot {

// Builds a navigation mesh over a space's static bodies with the Recast that is part of Godot, so
// that the add-on needs no other library. Unlike `build_nav_mesh`, it finds no jumps or drops.
Result<NavMesh> bake_nav_mesh(const Space<3>& space, const NavSettings& settings);

}  // namespace surefoot::godot
