// Lanes as plain floats: the definition that the other sets must match.
#include <cmath>

#include "simd/targets.hpp"

namespace surefoot::detail {
namespace scalar {
namespace {

struct Lanes {
  float lane[lane_count];
};

// One bit for each lane.
using Mask = unsigned;

template <class F>
Lanes generate(F f) {
  Lanes result = {};
  for (int i = 0; i < lane_count; ++i) result.lane[i] = f(i);
  return result;
}

Lanes splat(float v) {
  return generate([&](int) { return v; });
}
Lanes load(const float* from) {
  return generate([&](int i) { return from[i]; });
}
void store(float* to, const Lanes& a) {
  for (int i = 0; i < lane_count; ++i) to[i] = a.lane[i];
}

Lanes operator-(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] - b.lane[i]; });
}
Lanes operator*(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] * b.lane[i]; });
}
Lanes operator+(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] + b.lane[i]; });
}
Lanes operator/(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] / b.lane[i]; });
}
Lanes sqrt(const Lanes& a) {
  return generate([&](int i) { return ::sqrtf(a.lane[i]); });
}

Mask operator<=(const Lanes& a, const Lanes& b) {
  Mask mask = 0;
  for (int i = 0; i < lane_count; ++i) mask |= static_cast<Mask>(a.lane[i] <= b.lane[i]) << i;
  return mask;
}

unsigned bits(Mask mask) { return mask; }

// Both give `b` when either is NaN or the two are equal, as x86 does.
Lanes min(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]; });
}
Lanes max(const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]; });
}

#include "simd/plain_packing.inl"
// After all that the kernels are written against.
#include "simd/all_kernels.inl"

}  // namespace
}  // namespace scalar

constinit const Kernels scalar_kernels = scalar::all_kernels;

}  // namespace surefoot::detail
