#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace surefoot::detail {

// XXH64. Stored files hold its values, so it must never change.
std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace surefoot::detail
