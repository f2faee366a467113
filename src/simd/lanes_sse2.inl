// Lanes as two SSE2 registers.

struct Lanes {
  __m128 low, high;
};

struct Mask {
  __m128 low, high;
};

Lanes splat(float v) { return {_mm_set1_ps(v), _mm_set1_ps(v)}; }
Lanes load(const float* from) { return {_mm_loadu_ps(from), _mm_loadu_ps(from + 4)}; }
Lanes load(const std::int16_t* from) {
  const __m128i all = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  return {_mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(all, all), 16)),
          _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpackhi_epi16(all, all), 16))};
}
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

Mask operator<(Lanes a, Lanes b) {
  return {_mm_cmplt_ps(a.low, b.low), _mm_cmplt_ps(a.high, b.high)};
}
Mask operator|(Mask a, Mask b) { return {_mm_or_ps(a.low, b.low), _mm_or_ps(a.high, b.high)}; }
Mask unless(Mask a, Mask b) { return {_mm_andnot_ps(b.low, a.low), _mm_andnot_ps(b.high, a.high)}; }
Lanes keep(Mask where, Lanes a) {
  return {_mm_and_ps(where.low, a.low), _mm_and_ps(where.high, a.high)};
}
Lanes select(Mask where, Lanes a, Lanes b) {
  const Lanes kept = keep(where, a);
  return {_mm_or_ps(kept.low, _mm_andnot_ps(where.low, b.low)),
          _mm_or_ps(kept.high, _mm_andnot_ps(where.high, b.high))};
}

using TwoLanes = TwoRows<Lanes>;

TwoLanes gather_offsets(const double* from, const std::uint32_t (&indices)[lane_count],
                        const double* origins) {
  const auto one = [&](std::size_t i) {
    return _mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(from + 2 * std::size_t{indices[i]}),
                                   _mm_loadu_pd(origins + 2 * i)));
  };
  const auto two = [&](std::size_t i) { return _mm_unpacklo_ps(one(i), one(i + 1)); };
  const __m128 pairs[] = {two(0), two(2), two(4), two(6)};
  return {{_mm_movelh_ps(pairs[0], pairs[1]), _mm_movelh_ps(pairs[2], pairs[3])},
          {_mm_movehl_ps(pairs[1], pairs[0]), _mm_movehl_ps(pairs[3], pairs[2])}};
}

unsigned points_within(const std::uint32_t* points, std::uint32_t center, std::int32_t limit) {
  const auto four = [&](int first) {
    const __m128i to =
        _mm_sub_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(points + first)),
                      _mm_set1_epi32(static_cast<int>(center)));
    return _mm_castsi128_ps(_mm_cmpgt_epi32(_mm_set1_epi32(limit), _mm_madd_epi16(to, to)));
  };
  return bits({four(0), four(4)});
}

using FourLanes = FourRows<Lanes>;

FourLanes gather_four(const float* from, const std::uint32_t (&indices)[lane_count]) {
  __m128 each[lane_count];
  for (int i = 0; i < lane_count; ++i) each[i] = _mm_loadu_ps(from + 4 * std::size_t{indices[i]});
  _MM_TRANSPOSE4_PS(each[0], each[1], each[2], each[3]);
  _MM_TRANSPOSE4_PS(each[4], each[5], each[6], each[7]);
  return {{{each[0], each[4]}, {each[1], each[5]}, {each[2], each[6]}, {each[3], each[7]}}};
}

#include "simd/permute_fallback.inl"
