#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace surefoot::detail {

// A baked level's checksum, which docs/file-formats.md defines. It must never change. XXH64 of
// every byte would take a fifth of the time of opening.
std::uint64_t folded_checksum(std::span<const std::byte> bytes);

}  // namespace surefoot::detail
