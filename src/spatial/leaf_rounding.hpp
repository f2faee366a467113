// Rounds a leaf's corners to a grid that is given. Half the time of opening a baked level would go
// here without SSE2, which compilers do not find by themselves. Both ways accept the same leaves.
#pragma once

#include <algorithm>
#include <array>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

#include "math/box.hpp"
#include "simd/mesh_kernels.hpp"

namespace surefoot::detail {

// The least and the greatest of some corners along an axis. Past 16 bits they are held at the
// limit.
struct StepRange {
  int low, high;
};

using StepRanges = std::array<StepRange, 3>;

#if defined(__SSE2__) || defined(_M_X64)

inline StepRange range_of(const MeshLeaf& leaf, int axis) {
  const auto row = [&](int i) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(leaf.corner[i][axis]));
  };
  const __m128i low = _mm_min_epi16(_mm_min_epi16(row(0), row(1)), _mm_min_epi16(row(2), row(3)));
  const __m128i high = _mm_max_epi16(_mm_max_epi16(row(0), row(1)), _mm_max_epi16(row(2), row(3)));
  // With its bits flipped, the greatest is the least, so one search finds both.
  const __m128i flipped = _mm_xor_si128(high, _mm_set1_epi16(-1));
  __m128i both = _mm_min_epi16(_mm_unpacklo_epi16(low, flipped), _mm_unpackhi_epi16(low, flipped));
  both = _mm_min_epi16(both, _mm_srli_si128(both, 8));
  const int least = _mm_cvtsi128_si32(_mm_min_epi16(both, _mm_srli_si128(both, 4)));
  return {static_cast<std::int16_t>(least), ~(least >> 16)};
}

// `near` starts at the leaf's first vertex. All eight lanes are rounded.
inline StepRanges round_lanes(MeshLeaf& leaf, const Vec3* near, Vec3 origin) {
  const __m128d origin_xy = _mm_set_pd(origin.y, origin.x), origin_z = _mm_set1_pd(origin.z);
  const __m128d middle_xy = _mm_set_pd(leaf.middle[1], leaf.middle[0]);
  const __m128d middle_z = _mm_set1_pd(leaf.middle[2]);
  const __m128d per_step = _mm_set1_pd(leaf.per_step);
  const auto steps = [&](__m128d at, __m128d start, __m128d middle) {
    return _mm_cvtpd_epi32(_mm_mul_pd(_mm_sub_pd(_mm_sub_pd(at, start), middle), per_step));
  };
  for (int i = 0; i < 4; ++i) {
    __m128i xy[4], z[4];  // Of two lanes each: x, x, y, y; and z, z.
    for (std::size_t two = 0; two < 4; ++two) {
      const Vec3& a = near[leaf.vertex[2 * two][i]];
      const Vec3& b = near[leaf.vertex[2 * two + 1][i]];
      xy[two] = _mm_unpacklo_epi32(steps(_mm_loadu_pd(&a.x), origin_xy, middle_xy),
                                   steps(_mm_loadu_pd(&b.x), origin_xy, middle_xy));
      z[two] = steps(_mm_set_pd(b.z, a.z), origin_z, middle_z);
    }
    const auto put = [&](int axis, __m128i first, __m128i second) {
      _mm_storeu_si128(reinterpret_cast<__m128i*>(leaf.corner[i][axis]),
                       _mm_packs_epi32(first, second));
    };
    put(0, _mm_unpacklo_epi64(xy[0], xy[1]), _mm_unpacklo_epi64(xy[2], xy[3]));
    put(1, _mm_unpackhi_epi64(xy[0], xy[1]), _mm_unpackhi_epi64(xy[2], xy[3]));
    put(2, _mm_unpacklo_epi64(z[0], z[1]), _mm_unpacklo_epi64(z[2], z[3]));
  }
  return {range_of(leaf, 0), range_of(leaf, 1), range_of(leaf, 2)};
}

#else

inline StepRanges round_lanes(MeshLeaf& leaf, const Vec3* near, Vec3 origin) {
  constexpr double no_fraction = 0x1.8p52;
  StepRanges ranges;
  ranges.fill({INT16_MAX, INT16_MIN});
  for (int i = 0; i < 4; ++i) {
    for (int lane = 0; lane < lane_count; ++lane) {
      const Vec3 at = near[leaf.vertex[lane][i]] - origin;
      for (int axis = 0; axis < 3; ++axis) {
        const double held =
            clamp((at[axis] - leaf.middle[axis]) * leaf.per_step, INT16_MIN, INT16_MAX);
        const auto steps = static_cast<std::int16_t>((held + no_fraction) - no_fraction);
        leaf.corner[i][axis][lane] = steps;
        StepRange& range = ranges[axis];
        range = {std::min<int>(range.low, steps), std::max<int>(range.high, steps)};
      }
    }
  }
  return ranges;
}

#endif

}  // namespace surefoot::detail
