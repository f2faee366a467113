#include "space/large_pages.hpp"

#ifdef __linux__

#include <sys/mman.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <utility>
#include <vector>

#include <surefoot/runtime.hpp>

namespace surefoot::godot {
namespace {

constexpr std::size_t page = std::size_t{2} << 20, cache_line = 64;

std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

void* allocate_pages(std::size_t size) {
  void* const memory = std::aligned_alloc(page, rounded_up(size, page));
  if (memory != nullptr) madvise(memory, rounded_up(size, page), MADV_HUGEPAGE);
  return memory;
}

// Cuts small blocks from large pages, and keeps a list of the free ones of each size. The standard
// pools round sizes up to powers of two, which would put all characters into the same cache sets.
class Pool {
 public:
  static bool serves(std::size_t size, std::size_t alignment) {
    return size > 0 && size <= largest && alignment <= cache_line;
  }

  void* allocate(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    const std::size_t whole = rounded_up(size, cache_line);
    void*& first_free = free_[whole / cache_line];
    void* block = first_free;
    if (block != nullptr) {
      first_free = *static_cast<void**>(block);
    } else if (whole <= left_ || add_page()) {
      left_ -= whole;
      block = static_cast<char*>(pages_.back()) + left_;
    }
    if (block != nullptr) ++live_blocks_;
    return block;
  }

  // The pages are returned when the last world is gone, as between two scenes.
  void release(void* block, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    *static_cast<void**>(block) =
        std::exchange(free_[rounded_up(size, cache_line) / cache_line], block);
    if (--live_blocks_ > 0) return;
    for (void* each : std::exchange(pages_, {})) std::free(each);
    free_ = {};
    left_ = 0;
  }

 private:
  static constexpr std::size_t largest = std::size_t{32} << 10;

  bool add_page() {
    void* const added = allocate_pages(page);
    if (added == nullptr) return false;
    pages_.push_back(added);
    left_ = page;
    return true;
  }

  std::mutex mutex_;
  std::vector<void*> pages_;
  std::array<void*, largest / cache_line + 1> free_ = {};
  std::size_t left_ = 0;  // Of the last page, in bytes.
  std::size_t live_blocks_ = 0;
};

}  // namespace

void use_large_pages() {
  static Pool& pool = *new Pool;  // It must outlast every static object that holds a shape.
  const auto allocate = [](std::size_t size, std::size_t alignment) {
    if (Pool::serves(size, alignment)) return pool.allocate(size);
    if (size >= page / 4) return allocate_pages(size);
    const std::size_t unit = alignment > cache_line ? alignment : cache_line;
    return std::aligned_alloc(unit, rounded_up(size + 1, unit));
  };
  const auto release = [](void* memory, std::size_t size, std::size_t alignment) {
    Pool::serves(size, alignment) ? pool.release(memory, size) : std::free(memory);
  };
  set_allocator({allocate, release});
}

}  // namespace surefoot::godot

#else

void surefoot::godot::use_large_pages() {}

#endif
