#pragma once

#include <array>
#include <cstddef>

namespace surefoot::godot {

// The memory that a member's move reads. Godot's physics step leaves none of it in the processor's
// caches, and waiting for it would take longer than the move. The pointers may dangle.
struct Footprint {
  struct Block {
    const void* start = nullptr;
    std::size_t size = 0;
  };
  std::array<Block, 4> blocks = {};

  void prefetch() const {
    constexpr std::size_t cache_line = 64;
    for (const Block& block : blocks) {
      for (std::size_t at = 0; block.start != nullptr && at < block.size; at += cache_line) {
        __builtin_prefetch(static_cast<const char*>(block.start) + at);
      }
    }
    asm volatile("");  // Or GCC drops the calls to a function that does nothing else.
  }
};

}  // namespace surefoot::godot
