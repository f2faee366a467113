// A fingerprint of a simulation's state, to compare runs by.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <surefoot/math.hpp>

namespace surefoot::app {

/// 64-bit FNV-1a over the exact bits of the numbers, low byte first.
class StateHash {
 public:
  void add(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    for (int shift = 0; shift < 64; shift += 8) add_byte(bits >> shift);
  }

  void add_bytes(std::string_view bytes) {
    for (const char byte : bytes) add_byte(static_cast<unsigned char>(byte));
  }

  template <int D>
  void add(Vec<D> v) {
    for (int axis = 0; axis < D; ++axis) add(v[axis]);
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }
  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  void add_byte(std::uint64_t bits) { hash_ = (hash_ ^ (bits & 0xff)) * 0x100000001b3; }

  std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace surefoot::app
