// Lanes as one AVX2 register. Everything here has internal linkage and calls no inline function
// that other files share, or the linker could hand this file's copy to a machine without AVX2.
#include "simd/targets.hpp"

#ifdef SUREFOOT_X86
#include <immintrin.h>

namespace surefoot::detail {
namespace avx2 {
namespace {

struct Lanes {
  __m256 all;
};

struct Mask {
  __m256 all;
};

Lanes splat(float v) { return {_mm256_set1_ps(v)}; }
Lanes load(const float* from) { return {_mm256_loadu_ps(from)}; }
void store(float* to, Lanes a) { _mm256_storeu_ps(to, a.all); }

Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_ps(a.all, b.all)}; }
Lanes operator*(Lanes a, Lanes b) { return {_mm256_mul_ps(a.all, b.all)}; }
Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_ps(a.all, b.all)}; }
Lanes operator/(Lanes a, Lanes b) { return {_mm256_div_ps(a.all, b.all)}; }
Lanes sqrt(Lanes a) { return {_mm256_sqrt_ps(a.all)}; }
Lanes min(Lanes a, Lanes b) { return {_mm256_min_ps(a.all, b.all)}; }
Lanes max(Lanes a, Lanes b) { return {_mm256_max_ps(a.all, b.all)}; }

Mask operator<=(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.all, b.all, _CMP_LE_OQ)}; }
Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.all, b.all)}; }
unsigned bits(Mask a) { return _mm256_movemask_ps(a.all); }

#include "simd/all_kernels.inl"

}  // namespace
}  // namespace avx2

constinit const Kernels avx2_kernels = avx2::all_kernels;

}  // namespace surefoot::detail
#endif
