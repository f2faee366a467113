#include "base/checksum.hpp"

#include "base/bytes.hpp"

namespace surefoot::detail {
namespace {

constexpr std::uint64_t primes[] = {0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9,
                                    0x85ebca77c2b2ae63, 0x27d4eb2f165667c5};

std::uint64_t mix_in(std::uint64_t sum, std::uint64_t word) {
  return std::rotl(sum + word * primes[1], 31) * primes[0];
}

// Takes the whole stripes of 32 bytes off the front of `bytes`.
std::uint64_t sum_of_stripes(std::span<const std::byte>& bytes, std::uint64_t seed) {
  std::uint64_t a = seed + primes[0] + primes[1], b = seed + primes[1];
  std::uint64_t c = seed, d = seed - primes[0];
  for (; bytes.size() >= 32; bytes = bytes.subspan(32)) {
    a = mix_in(a, value_at<std::uint64_t>(&bytes[0]));
    b = mix_in(b, value_at<std::uint64_t>(&bytes[8]));
    c = mix_in(c, value_at<std::uint64_t>(&bytes[16]));
    d = mix_in(d, value_at<std::uint64_t>(&bytes[24]));
  }
  std::uint64_t sum = std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) + std::rotl(d, 18);
  for (const std::uint64_t lane : {a, b, c, d}) {
    sum = (sum ^ mix_in(0, lane)) * primes[0] + primes[3];
  }
  return sum;
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
  const std::uint64_t size = bytes.size();
  std::uint64_t sum = size + (size >= 32 ? sum_of_stripes(bytes, seed) : seed + primes[4]);
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    sum ^= mix_in(0, value_at<std::uint64_t>(bytes.data()));
    sum = std::rotl(sum, 27) * primes[0] + primes[3];
  }
  if (bytes.size() >= 4) {
    sum ^= value_at<std::uint32_t>(bytes.data()) * primes[0];
    sum = std::rotl(sum, 23) * primes[1] + primes[2];
    bytes = bytes.subspan(4);
  }
  for (const std::byte byte : bytes) {
    sum = std::rotl(sum ^ std::to_integer<std::uint64_t>(byte) * primes[4], 11) * primes[0];
  }
  sum = (sum ^ sum >> 33) * primes[1];
  sum = (sum ^ sum >> 29) * primes[2];
  return sum ^ sum >> 32;
}

}  // namespace surefoot::detail
