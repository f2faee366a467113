// Lanes as two SSE2 registers.
#include "simd/targets.hpp"

#ifdef SUREFOOT_X86
#include <emmintrin.h>

namespace surefoot::detail {
namespace sse2 {
namespace {

struct Lanes {
  __m128 low, high;
};

struct Mask {
  __m128 low, high;
};

Lanes splat(float v) { return {_mm_set1_ps(v), _mm_set1_ps(v)}; }
Lanes load(const float* from) { return {_mm_loadu_ps(from), _mm_loadu_ps(from + 4)}; }
void store(float* to, Lanes a) {
  _mm_storeu_ps(to, a.low);
  _mm_storeu_ps(to + 4, a.high);
}

Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_ps(a.low, b.low), _mm_sub_ps(a.high, b.high)}; }
Lanes operator*(Lanes a, Lanes b) { return {_mm_mul_ps(a.low, b.low), _mm_mul_ps(a.high, b.high)}; }
Lanes operator+(Lanes a, Lanes b) { return {_mm_add_ps(a.low, b.low), _mm_add_ps(a.high, b.high)}; }
Lanes operator/(Lanes a, Lanes b) { return {_mm_div_ps(a.low, b.low), _mm_div_ps(a.high, b.high)}; }
Lanes sqrt(Lanes a) { return {_mm_sqrt_ps(a.low), _mm_sqrt_ps(a.high)}; }
Lanes min(Lanes a, Lanes b) { return {_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)}; }
Lanes max(Lanes a, Lanes b) { return {_mm_max_ps(a.low, b.low), _mm_max_ps(a.high, b.high)}; }

Mask operator<=(Lanes a, Lanes b) {
  return {_mm_cmple_ps(a.low, b.low), _mm_cmple_ps(a.high, b.high)};
}
Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.low, b.low), _mm_and_ps(a.high, b.high)}; }
unsigned bits(Mask a) { return _mm_movemask_ps(a.low) | _mm_movemask_ps(a.high) << 4; }

#include "simd/plain_packing.inl"
// After all that the kernels are written against.
#include "simd/all_kernels.inl"

}  // namespace
}  // namespace sse2

constinit const Kernels sse2_kernels = sse2::all_kernels;

}  // namespace surefoot::detail
#endif
