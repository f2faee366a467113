#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace surefoot::godot {

// Mixes plain values into 64 bits, in order to notice when one of them changes.
struct Hasher {
  std::uint64_t value = 1;

  // The values must have no padding.
  template <class... T>
  Hasher& add(const T&... values) {
    (add_one(values), ...);
    return *this;
  }

 private:
  template <class T>
  void add_one(const T& plain) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::uint64_t words[(sizeof(T) + 7) / 8] = {};
    std::memcpy(static_cast<void*>(words), static_cast<const void*>(&plain), sizeof(T));
    for (const std::uint64_t word : words) {
      value = (value + word + 1) * 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio.
      value ^= value >> 29;
    }
  }
};

}  // namespace surefoot::godot
