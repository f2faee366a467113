#include "base/memory.hpp"

#include <atomic>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <surefoot/runtime.hpp>

namespace surefoot {
namespace {

constinit Allocator game_allocator;
constinit std::atomic<std::size_t> live_blocks = 0;

// With small pages, traversing a large BVH waits as long for TLB misses as for the nodes.
void ask_for_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (size >= 2 * page && std::align(page, page, memory, size) != nullptr) {
    madvise(memory, size - size % page, MADV_HUGEPAGE);  // If refused, it is only slower.
  }
#endif
}

}  // namespace

Status set_allocator(const Allocator& allocator) {
  if (static_cast<bool>(allocator.allocate) != static_cast<bool>(allocator.release)) {
    return Error{ErrorCode::invalid_argument, "an allocator needs both allocate and release"};
  }
  if (live_blocks != 0) {
    return Error{ErrorCode::invalid_argument,
                 "the allocator cannot change while worlds, shapes or thread pools exist"};
  }
  game_allocator = allocator;
  return {};
}

void* detail::allocate(std::size_t size, std::size_t alignment) {
  void* memory = game_allocator.allocate
                     ? game_allocator.allocate(size, alignment)
                     : ::operator new(size, std::align_val_t{alignment}, std::nothrow);
  if (memory == nullptr) fatal("out of memory");
  if (!game_allocator.allocate) ask_for_large_pages(memory, size);
  ++live_blocks;
  return memory;
}

void detail::release(void* memory, std::size_t size, std::size_t alignment) {
  if (game_allocator.release) {
    game_allocator.release(memory, size, alignment);
  } else {
    ::operator delete(memory, std::align_val_t{alignment});
  }
  --live_blocks;
}

}  // namespace surefoot
