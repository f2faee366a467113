// Turns Quake 3's curved patches into triangles.
#pragma once

#include "brushes/syntax.hpp"
#include "input/io.hpp"

namespace surefoot::loaders::brushes {

// The triangles stay within about half a unit of the surface.
std::vector<std::array<Vec3, 3>> tessellate(const Patch& patch, Budget& triangles);

}  // namespace surefoot::loaders::brushes
