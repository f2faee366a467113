#include "base/scratch.hpp"

#include <atomic>
#include <cstdint>

#include "base/memory.hpp"

namespace surefoot::detail {
namespace {

struct ScratchBlock {
  alignas(scratch_alignment) std::byte bytes[scratch_size] = {};
  std::atomic<bool> is_borrowed = false;
  bool is_allocated = false;
};

// All zeros, so a block takes no physical memory until it is first used.
constinit ScratchBlock scratch_pool[scratch_blocks];

}  // namespace

void* borrow_scratch() {
  // The search starts at a hash of the stack's address, so threads seldom try the same block.
  const int on_stack = 0;
  const auto stack = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(&on_stack) >> 16);
  const std::size_t first = stack * 0x9e3779b9U >> 16;
  for (std::size_t i = 0; i < scratch_blocks; ++i) {
    ScratchBlock& block = scratch_pool[(first + i) % scratch_blocks];
    if (!block.is_borrowed.exchange(true, std::memory_order_acquire)) return &block;
  }
  auto* block = create<ScratchBlock>();
  block->is_allocated = true;
  return block;
}

void return_scratch(void* block) {
  auto* own = static_cast<ScratchBlock*>(block);
  if (own->is_allocated) return destroy(own);
  own->is_borrowed.store(false, std::memory_order_release);
}

}  // namespace surefoot::detail
