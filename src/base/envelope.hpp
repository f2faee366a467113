// The header and trailer of every stored format. The header has eight magic letters, the version
// and the total size. The trailer is a checksum of everything before it.
#pragma once

#include <string_view>

#include "base/bytes.hpp"
#include "base/checksum.hpp"

namespace surefoot::detail {

struct Envelope {
  std::string_view magic;
  std::uint32_t version;  // The one that is written. All from 1 up to it are read.
  const char* wrong_magic_message;
  std::uint64_t (*sum)(std::span<const std::byte> bytes) = [](std::span<const std::byte> bytes) {
    return checksum(bytes);
  };

  void begin(ByteWriter& out) const;
  // Returns the whole size.
  std::size_t seal(ByteWriter& out) const;

  bool has_magic(std::span<const std::byte> bytes) const;
  // A reader of the contents, if the size and the checksum are right.
  Result<ByteReader> open(std::span<const std::byte> bytes) const;
};

}  // namespace surefoot::detail
