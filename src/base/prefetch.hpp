#pragma once

#include <cstddef>

namespace surefoot::detail {

// Asks for memory that will soon be read. It changes no result, and may do nothing.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size) {
#if defined(__GNUC__) && !defined(__wasm__)
  constexpr std::size_t cache_line = 64;
#pragma GCC unroll 32
  for (std::size_t offset = 0; offset < size; offset += cache_line) {
    __builtin_prefetch(static_cast<const char*>(start) + offset);
  }
  asm volatile("");  // Or GCC drops the calls to a function that does nothing else.
#endif
}

}  // namespace surefoot::detail
