// Deterministic scalar arithmetic. It replaces std::min and the like, because the linker may take
// their copies from a game that was built with other floating-point flags.
#pragma once

#include <cmath>
#include <limits>

#include <surefoot/math.hpp>

namespace surefoot::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = 3.14159265358979323846;

#ifdef __wasm__
// Clang 14 would choose WebAssembly's own minimum and maximum, which tell -0 from 0.
[[gnu::always_inline]] constexpr bool is_less(double a, double b) {
  int less = a < b;
  if (!__builtin_is_constant_evaluated()) asm("" : "+r"(less));
  return less != 0;
}
[[gnu::always_inline]] constexpr double min(double a, double b) { return is_less(b, a) ? b : a; }
[[gnu::always_inline]] constexpr double max(double a, double b) { return is_less(a, b) ? b : a; }
#else
constexpr double min(double a, double b) { return b < a ? b : a; }
constexpr double max(double a, double b) { return a < b ? b : a; }
#endif
constexpr double clamp(double v, double low, double high) { return min(max(v, low), high); }
constexpr double square(double v) { return v * v; }
inline double abs(double v) { return std::fabs(v); }
inline double sqrt(double v) { return std::sqrt(v); }

// False for NaN and infinity too.
inline bool in_range(double v) { return abs(v) <= max_coordinate; }

inline bool is_size(double size) { return size >= 0 && size <= max_coordinate; }

// The smallest radius of an ellipsoid, spacing of a grid or scale factor, since code divides by
// them.
inline constexpr double min_divisor = 1 / max_coordinate;

struct SineCosine {
  double sin, cos;
};

// Exact at multiples of 90 degrees. Gives NaN for an angle that is not finite.
SineCosine sine_cosine(double degrees);

}  // namespace surefoot::detail
