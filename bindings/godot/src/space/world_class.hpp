#pragma once

namespace surefoot::godot {

// Registers SurefootWorld2D or SurefootWorld3D, and the class of its snapshots.
template <int D>
void register_world();

}  // namespace surefoot::godot
