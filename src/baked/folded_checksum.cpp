#include "baked/folded_checksum.hpp"

#include "baked/kernels.hpp"
#include "base/checksum.hpp"

namespace surefoot::detail {

std::uint64_t folded_checksum(std::span<const std::byte> bytes) {
  const std::size_t stripes = bytes.size() / stripe_size;
  const Fold fold = baked_kernels().fold(bytes.data(), stripes);
  return checksum(bytes.subspan(stripes * stripe_size),
                  checksum(std::as_bytes(std::span(&fold, 1))));
}

}  // namespace surefoot::detail
