// Working memory that is too large for a fiber's stack. It comes from a static pool, so that const
// queries can have it on any thread without allocating.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace surefoot::detail {

inline constexpr std::size_t scratch_size = std::size_t{25} * 1024;
inline constexpr std::size_t scratch_alignment = 64;

// A move holds up to four blocks. While all are in use, more come from the allocator.
#if defined(__wasm__) && !defined(__wasm_atomics__)
inline constexpr std::size_t scratch_blocks = 4;
#else
inline constexpr std::size_t scratch_blocks = 256;
#endif

void* borrow_scratch();
void return_scratch(void* block);

// An object in a block of the pool. It is empty until `emplace`.
template <class T>
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    if (object_ != nullptr) return_scratch(object_);
  }

  // Call once at most.
  template <class... Arguments>
  T& emplace(const Arguments&... arguments) {
    static_assert(sizeof(T) <= scratch_size && alignof(T) <= scratch_alignment);
    static_assert(std::is_trivially_destructible_v<T>);
    object_ = ::new (borrow_scratch()) T(arguments...);
    return *object_;
  }

  // Null if it is empty.
  T* get() const { return object_; }

 private:
  T* object_ = nullptr;
};

}  // namespace surefoot::detail
