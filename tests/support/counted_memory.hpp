#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <new>

#include <surefoot/runtime.hpp>

namespace surefoot::test {

// Counts what the core allocates while this lives, and fails the test if any of it leaks.
struct CountedMemory {
  CountedMemory() {
    const auto allocate = [this](std::size_t size, std::size_t alignment) {
      ++allocations;
      bytes_asked += size;
      bytes_held += size;
      return ::operator new(size, std::align_val_t{alignment});
    };
    const auto release = [this](void* memory, std::size_t size, std::size_t alignment) {
      bytes_held -= size;
      ::operator delete(memory, std::align_val_t{alignment});
    };
    EXPECT_TRUE(set_allocator({allocate, release}));
  }
  ~CountedMemory() {
    EXPECT_EQ(bytes_held, 0U);
    EXPECT_TRUE(set_allocator({}));
  }

  std::atomic<std::size_t> allocations = 0, bytes_asked = 0, bytes_held = 0;
};

}  // namespace surefoot::test
