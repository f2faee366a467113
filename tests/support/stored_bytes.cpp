#include "support/stored_bytes.hpp"

#include "baked/folded_checksum.hpp"
#include "base/checksum.hpp"

namespace surefoot::test {

std::uint64_t checksum_of(std::span<const std::byte> bytes, bool is_baked) {
  return is_baked ? detail::folded_checksum(bytes) : detail::checksum(bytes);
}

Bytes resealed(Bytes bytes) {
  const std::uint64_t size = bytes.size();
  std::memcpy(&bytes.at(12), &size, 8);
  const std::uint64_t sum =
      checksum_of(std::span(bytes).first(bytes.size() - 8), baked_dimensions(bytes) != 0);
  std::memcpy(&bytes.at(bytes.size() - 8), &sum, 8);
  return bytes;
}

}  // namespace surefoot::test
