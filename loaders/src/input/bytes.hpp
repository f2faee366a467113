// Reads binary data the same way on every machine.
#pragma once

#include <cstdint>
#include <string_view>

#include "input/limits.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders {

// The unsigned number in `size` bytes, at most four, that the caller knows to be there.
inline std::uint32_t little_endian(const char* bytes, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return value;
}

// Part of `bytes`, which messages call `what`. Refuses a part that is not all there.
inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size,
                              std::string_view what) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    refuse("needs {} bytes from byte {} of {}, which has {}", size, offset, what, bytes.size());
  }
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

// Adds up what a level asks us to read or unpack, before the memory is taken.
class UnpackBudget {
 public:
  void spend(std::uint64_t bytes) {
    if (bytes > left_)
      refuse("the level's data passes the limit of {} MiB", max_unpacked_bytes >> 20);
    left_ -= bytes;
  }

 private:
  std::uint64_t left_ = max_unpacked_bytes;
};

}  // namespace surefoot::loaders
