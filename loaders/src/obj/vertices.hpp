// The first pass over an OBJ file. Faces are read in a second, since they may use later vertices.
#pragma once

#include <string_view>
#include <vector>

#include "mesh/affine.hpp"

namespace surefoot::loaders {

// The point of every `v` statement, transformed.
std::vector<Vec3> read_obj_vertices(std::string_view text, const Affine& transform);

}  // namespace surefoot::loaders
