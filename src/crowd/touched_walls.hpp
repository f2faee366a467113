// The wall that each unit touches, which the next substep plans its move along.
#pragma once

#include "crowd/wall_memory.hpp"
#include "crowd/walls.hpp"

namespace surefoot::detail {

// Sets `wall_x` and `wall_y`, unless `wall` is zero.
void note_wall(Units& units, std::uint32_t i, Vec2 wall);

// Clears `wall_x` and `wall_y` where that wall is gone.
void forget_lost_walls(Units& units, const Walls& walls);

// Updates `wall_x` and `wall_y` near characters, which have moved since the last step. `region`
// holds every unit, and `mask` every layer that blocks one.
void face_characters(Units& units, const WallMemory& memory, const Bodies<2>& bodies,
                     const Box2& region, std::uint32_t mask);

}  // namespace surefoot::detail
