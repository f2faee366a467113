// Vector arithmetic beyond the public operators.
#pragma once

#include <surefoot/math.hpp>

#include "math/scalar.hpp"

namespace surefoot::detail {

// `length`, inlined. The public function is compiled in the library.
template <int D>
double norm(Vec<D> v) {
  return sqrt(dot(v, v));
}

template <int D>
constexpr double norm_squared(Vec<D> v) {
  return dot(v, v);
}

// `v` normalized, or `fallback` if it is too short.
template <int D>
Vec<D> unit_or(Vec<D> v, Vec<D> fallback) {
  const double size = norm(v);
  return size > 1e-150 ? v * (1 / size) : fallback;  // Below that, the squares underflow.
}

// `v` less its part along the unit vector `normal`.
template <int D>
constexpr Vec<D> reject(Vec<D> v, Vec<D> normal) {
  return v - normal * dot(v, normal);
}

// Applies `f` to each pair of coordinates.
template <int D, class F>
constexpr Vec<D> each(Vec<D> a, Vec<D> b, F f) {
  if constexpr (D == 2) {
    return {f(a.x, b.x), f(a.y, b.y)};
  } else {
    return {f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)};
  }
}

template <int D>
constexpr Vec<D> splat(double value) {
  return each<D>({}, {}, [value](double, double) { return value; });
}

template <int D>
constexpr Vec<D> min(Vec<D> a, Vec<D> b) {
  return each(a, b, [](double p, double q) { return min(p, q); });
}

template <int D>
constexpr Vec<D> max(Vec<D> a, Vec<D> b) {
  return each(a, b, [](double p, double q) { return max(p, q); });
}

template <int D>
constexpr Vec<D> multiply(Vec<D> a, Vec<D> b) {
  return each(a, b, [](double p, double q) { return p * q; });
}

template <int D>
constexpr Vec<D> divide(Vec<D> a, Vec<D> b) {
  return each(a, b, [](double p, double q) { return p / q; });
}

template <int D>
Vec<D> abs(Vec<D> v) {
  return each(v, v, [](double p, double) { return abs(p); });
}

constexpr double largest(Vec2 v) { return max(v.x, v.y); }
constexpr double largest(Vec3 v) { return max(max(v.x, v.y), v.z); }

template <int D>
constexpr double smallest(Vec<D> v) {
  return -largest(-v);
}

// Equal, and in the signs of their zeros too.
template <int D>
bool same_bits(Vec<D> a, Vec<D> b) {
  bool same = a == b;
  for (int i = 0; i < D; ++i) same = same && std::signbit(a[i]) == std::signbit(b[i]);
  return same;
}

inline bool in_range(Vec2 v) { return in_range(v.x) && in_range(v.y); }
inline bool in_range(Vec3 v) { return in_range(v.x) && in_range(v.y) && in_range(v.z); }

// Some unit vector at right angles to the unit vector `v`.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
inline Vec3 perpendicular(Vec3 v) {
  return unit_or(abs(v.x) < 0.7 ? reject(Vec3{1, 0, 0}, v) : reject(Vec3{0, 0, 1}, v), {1, 0, 0});
}

}  // namespace surefoot::detail
