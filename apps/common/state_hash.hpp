// A fingerprint of a simulation's state, to compare runs by.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include <fmt/core.h>
#include <surefoot/math.hpp>

namespace surefoot::app {

/// 64-bit FNV-1a over the exact bits of the numbers, low byte first.
class StateHash {
 public:
  void add(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    for (int shift = 0; shift < 64; shift += 8)
      hash_ = (hash_ ^ (bits >> shift & 0xff)) * 0x100000001b3;
  }

  template <int D>
  void add(Vec<D> v) {
    for (int axis = 0; axis < D; ++axis) add(v[axis]);
  }

  /// Sixteen hexadecimal digits.
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace surefoot::app
