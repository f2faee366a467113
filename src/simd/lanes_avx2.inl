// `Lanes` as one AVX2 register.

struct Lanes {
  __m256 all;
};

struct Mask {
  __m256 all;
};

Lanes splat(float v) { return {_mm256_set1_ps(v)}; }
Lanes load(const float* from) { return {_mm256_loadu_ps(from)}; }
Lanes load(const std::int16_t* from) {
  const __m128i all = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  return {_mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(all))};
}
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

Mask operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.all, b.all, _CMP_LT_OQ)}; }
Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.all, b.all)}; }
Mask unless(Mask a, Mask b) { return {_mm256_andnot_ps(b.all, a.all)}; }
Lanes keep(Mask where, Lanes a) { return {_mm256_and_ps(where.all, a.all)}; }
Lanes select(Mask where, Lanes a, Lanes b) { return {_mm256_blendv_ps(b.all, a.all, where.all)}; }

using TwoLanes = TwoRows<Lanes>;

SUREFOOT_INLINE TwoLanes gather_offsets(const double* from,
                                        const std::uint32_t (&indices)[lane_count],
                                        const double* origins) {
  const auto two = [&](std::size_t i) {
    const __m256d both = _mm256_set_m128d(_mm_loadu_pd(from + 2 * std::size_t{indices[i + 1]}),
                                          _mm_loadu_pd(from + 2 * std::size_t{indices[i]}));
    return _mm256_cvtpd_ps(_mm256_sub_pd(both, _mm256_loadu_pd(origins + 2 * i)));
  };
  const __m256 a = _mm256_set_m128(two(4), two(0));
  const __m256 b = _mm256_set_m128(two(6), two(2));
  return {{_mm256_shuffle_ps(a, b, 0x88)}, {_mm256_shuffle_ps(a, b, 0xdd)}};
}

__m256i load_ints(const std::uint32_t* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}

unsigned points_within(const std::uint32_t* points, std::uint32_t center, std::int32_t limit) {
  const __m256i to =
      _mm256_sub_epi16(load_ints(points), _mm256_set1_epi32(static_cast<int>(center)));
  const __m256i within = _mm256_cmpgt_epi32(_mm256_set1_epi32(limit), _mm256_madd_epi16(to, to));
  return _mm256_movemask_ps(_mm256_castsi256_ps(within));
}

using FourLanes = FourRows<Lanes>;

SUREFOOT_INLINE FourLanes gather_four(const float* from,
                                      const std::uint32_t (&indices)[lane_count]) {
  const auto two = [&](int i) {
    return _mm256_set_m128(_mm_loadu_ps(from + 4 * std::size_t{indices[i + 4]}),
                           _mm_loadu_ps(from + 4 * std::size_t{indices[i]}));
  };
  const __m256 a = _mm256_unpacklo_ps(two(0), two(1));
  const __m256 b = _mm256_unpacklo_ps(two(2), two(3));
  const __m256 c = _mm256_unpackhi_ps(two(0), two(1));
  const __m256 d = _mm256_unpackhi_ps(two(2), two(3));
  return {{{_mm256_shuffle_ps(a, b, 0x44)},
           {_mm256_shuffle_ps(a, b, 0xee)},
           {_mm256_shuffle_ps(c, d, 0x44)},
           {_mm256_shuffle_ps(c, d, 0xee)}}};
}

#include "simd/lane_order.inl"

__m256i nibbles(std::uint32_t all) {
  return _mm256_srlv_epi32(_mm256_set1_epi32(static_cast<int>(all)),
                           _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

// The rest are described in permute_fallback.inl.
Lanes pick(Lanes values, std::uint32_t order) {
  return {_mm256_permutevar8x32_ps(values.all, nibbles(order))};
}

int pack(unsigned lanes, Lanes values, const std::uint32_t* tags, float* to_values,
         std::uint32_t* to_tags) {
  const __m256i order = nibbles(order_of(lanes).order);
  _mm256_storeu_ps(to_values, _mm256_permutevar8x32_ps(values.all, order));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to_tags),
                      _mm256_permutevar8x32_epi32(load_ints(tags), order));
  return order_of(lanes).count;
}

// Floats that are not negative keep their order as integers, and the lane rides in the lowest bits.
int min_lane(Lanes values, Mask among) {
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
