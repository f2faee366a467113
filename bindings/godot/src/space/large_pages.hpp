#pragma once

namespace surefoot::godot {

// On Linux, keeps the core's memory together in large pages. Spread over Godot's heap, each
// character's caches cost several TLB misses in each move, which was a third of the move's time.
// Call it before the core is first used.
void use_large_pages();

}  // namespace surefoot::godot
