// The solver's private memory of a character in a stored snapshot.
#pragma once

#include <cstdint>

namespace surefoot::detail {

// Raise this in any release that changes `transfer_memory`, or what a field of it means. Readers
// skip the memory of another layout, so the format's version stays.
inline constexpr std::uint32_t memory_layout = 1;

// For a `ByteWriter` or a `ByteReader`.
template <class Bytes, class Memory>
void transfer_memory(Bytes& bytes, Memory& memory) {
  bytes(memory.impulse, memory.inherited, memory.takeoff, memory.support, memory.foothold,
        memory.foothold_normal, memory.setback, memory.ground_pose, memory.clock, memory.slide);
  bytes(memory.coyote_left, memory.buffer_left, memory.buffered_jump, memory.buffered_jump_height,
        memory.sine_height, memory.sine_time, memory.jump_rising, memory.drop_left,
        memory.just_placed, memory.slipped, memory.lost_way);
}

}  // namespace surefoot::detail
