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

// For each set of lanes, their numbers in order, four bits each, and then how many they are.
struct Packings {
  std::uint32_t order[256] = {};
  std::uint8_t count[256] = {};

  constexpr Packings() {
    for (unsigned lanes = 0; lanes < 256; ++lanes) {
      for (unsigned lane = 0; lane < lane_count; ++lane) {
        if ((lanes >> lane & 1) != 0) order[lanes] |= lane << 4 * count[lanes]++;
      }
    }
  }
};
constexpr Packings packings;

// This and `least_lane` are described in plain_packing.inl.
int pack(unsigned lanes, Lanes values, const std::uint32_t* tags, float* to_values,
         std::uint32_t* to_tags) {
  const __m256i order =
      _mm256_srlv_epi32(_mm256_set1_epi32(static_cast<int>(packings.order[lanes])),
                        _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
  const __m256i all_tags = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(tags));
  _mm256_storeu_ps(to_values, _mm256_permutevar8x32_ps(values.all, order));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to_tags),
                      _mm256_permutevar8x32_epi32(all_tags, order));
  return packings.count[lanes];
}

// Floats that are not negative keep their order as integers, and the lane rides in the lowest bits.
int least_lane(Lanes values, Mask among) {
  const __m256 ranks =
      _mm256_and_ps(values.all, _mm256_castsi256_ps(_mm256_set1_epi32(0x7ffffff8)));
  const __m256i left_out =
      _mm256_cmpeq_epi32(_mm256_castps_si256(among.all), _mm256_setzero_si256());
  const __m256i keys = _mm256_or_si256(
      _mm256_or_si256(_mm256_castps_si256(ranks), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)),
      left_out);
  __m128i least = _mm_min_epu32(_mm256_castsi256_si128(keys), _mm256_extracti128_si256(keys, 1));
  least = _mm_min_epu32(least, _mm_shuffle_epi32(least, 0x4e));
  least = _mm_min_epu32(least, _mm_shuffle_epi32(least, 0xb1));
  return _mm_cvtsi128_si32(least) & (lane_count - 1);
}

#include "simd/all_kernels.inl"

}  // namespace
}  // namespace avx2

constinit const Kernels avx2_kernels = avx2::all_kernels;

}  // namespace surefoot::detail
#endif
