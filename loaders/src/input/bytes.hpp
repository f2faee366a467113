// Reads binary data, whatever the machine's byte order.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {

// Reads an unsigned integer of `size` bytes, at most four. The caller checks the bounds.
inline std::uint32_t little_endian(const char* bytes, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return value;
}

// A bounds-checked part of `bytes`. `what` names `bytes` in the error message.
inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size,
                              std::string_view what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    fail("needs {} bytes from byte {} of {}, which has {}", size, offset, what, bytes.size());
  }
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

// Limits the bytes that a level reads or decompresses. Call `spend` before allocating them.
class UnpackBudget {
 public:
  void spend(std::uint64_t bytes) {
    if (bytes > left_)
      fail("the level's data passes the limit of {} MiB", max_unpacked_bytes >> 20);
    left_ -= bytes;
  }

 private:
  std::uint64_t left_ = max_unpacked_bytes;
};

}  // namespace surefoot::loaders
