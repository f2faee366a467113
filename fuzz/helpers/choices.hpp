// Turns a fuzzer input into a sequence of choices. Past its end, every byte reads as 0. C++
// evaluates function arguments in any order, so put two choices in one expression only inside
// braces.
#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <string_view>
#include <vector>

#include <surefoot/shape.hpp>

namespace surefoot::fuzz {

class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool used_up() const { return bytes_.empty(); }

  /// `count` is at most 256.
  std::uint32_t below(std::size_t count) {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return static_cast<std::uint32_t>(byte % count);
  }

  bool flag() { return below(2) == 1; }
  bool rarely() { return below(8) == 7; }
  std::uint32_t layers() { return rarely() ? below(4) : ~0U; }

  /// Usually a multiple of 1/8 from -4 to 4, so that shapes often touch exactly.
  double number() {
    const std::uint32_t byte = below(256);
    if (byte < 224) return static_cast<int>((byte + 32) % 64) / 8.0 - 4;
    if (byte < 240) return below(256) / 77.0 - 1.7;
    using Limits = std::numeric_limits<double>;
    constexpr double extremes[] = {1e-320,
                                   1e-160,
                                   1e-30,
                                   1e-12,
                                   1e-9,
                                   1e-6,
                                   1e-4,
                                   0.01,
                                   100,
                                   1e4,
                                   1e6,
                                   1e9,
                                   4e11,
                                   1e12,
                                   1e13,
                                   1e40,
                                   1e160,
                                   unlimited,
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
    return extremes[below(std::size(extremes))] * (byte < 252 ? 1 : -1);
  }

  /// A size or a time, which is most often `usual`.
  double amount(double usual) {
    const std::uint32_t byte = below(256);
    return byte < 160 ? usual : byte < 224 ? usual * (byte - 160) / 16 : number();
  }

  template <int D>
  Vec<D> vec() {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = number();
    return v;
  }

  template <int D>
  Vec<D> sizes(double usual) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = amount(usual);
    return v;
  }

  template <int D>
  Box<D> box() {
    const Vec<D> corner = vec<D>();
    return {corner, corner + sizes<D>(2)};
  }

  template <int D>
  std::vector<Vec<D>> points() {
    std::vector<Vec<D>> list(below(10));
    for (Vec<D>& point : list) point = vec<D>();
    return list;
  }

  template <int D>
  Pose<D> pose() {
    Pose<D> made = {vec<D>()};
    if (!flag()) return made;
    if constexpr (D == 2) {
      made.rotation = {number(), number()};
    } else {
      made.rotation = {number(), number(), number(), number()};
    }
    return made;
  }

 private:
  std::string_view bytes_;
};

/// A shape of any kind. If it cannot be built it is empty, which the API must reject.
template <int D>
Shape<D> any_shape(Choices& choices, int depth = 0);

}  // namespace surefoot::fuzz
