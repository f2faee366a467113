#pragma once

#include <engine_classes.hpp>

#include "mirror/affine.hpp"

namespace surefoot::godot {

// Gives the node's MultiMesh one instance at each global position, raised by `offset`. Each faces
// along its unit heading: with -Z in 3D, and with +X in 2D.
template <int D>
void fill_multimesh(gd::MultiMeshInstance<D> node, std::span<const Vec<D>> positions,
                    std::span<const Vec<D>> headings, Vec<D> offset);

}  // namespace surefoot::godot
