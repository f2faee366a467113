// All of the core's memory comes from here, through the allocator that the game may replace.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

#ifdef SUREFOOT_COMPACT_ARRAYS
#include "base/compact_array.hpp"
#endif

namespace surefoot::detail {

// Never returns null: running out is fatal.
void* allocate(std::size_t size, std::size_t alignment);
void release(void* memory, std::size_t size, std::size_t alignment);

template <class T, class... Arguments>
T* create(Arguments&&... arguments) {
  return ::new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
}

template <class T>
void destroy(T* object) {
  if (object == nullptr) return;
  object->~T();
  release(object, sizeof(T), alignof(T));
}

template <class T>
struct CoreAllocator {
  using value_type = T;

  CoreAllocator() = default;
  template <class U>
  CoreAllocator(const CoreAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(detail::allocate(count * sizeof(T), alignof(T)));
  }
  void deallocate(T* memory, std::size_t count) { release(memory, count * sizeof(T), alignof(T)); }
  friend bool operator==(CoreAllocator, CoreAllocator) { return true; }
};

#ifndef SUREFOOT_COMPACT_ARRAYS
template <class T>
using Array = std::vector<T, CoreAllocator<T>>;
#else
template <class T>
using Array = CompactArray<T>;
#endif

// Gives back spare capacity. Without exceptions, libstdc++'s `shrink_to_fit` does nothing.
template <class T>
void trim(Array<T>& array) {
  if (array.capacity() > array.size()) array = Array<T>(array.begin(), array.end());
}

}  // namespace surefoot::detail
