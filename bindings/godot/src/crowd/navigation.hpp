// A 3D world's navigation mesh, which all of its crowds share. Errors are logged for `crowd`.
#pragma once

#include <surefoot/nav_mesh.hpp>

#include "crowd/agents.hpp"

namespace surefoot::godot {

bool bake_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings);

// Lets agents be added before a mesh has been baked.
bool prepare_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings);

// Bakes a mesh unless the world has one.
bool provide_navigation(Space<3>& space, Handle crowd, const CrowdSettings<3>& settings);

// `bytes` are a baked level with a navigation mesh, or a stored mesh.
bool load_navigation(Space<3>& space, Handle crowd, std::span<const std::byte> bytes);

Packed<Vector<3>> find_path(Space<3>& space, Handle crowd, Vec3 from, Vec3 to);

}  // namespace surefoot::godot
