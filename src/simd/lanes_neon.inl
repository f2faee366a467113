// Lanes as two NEON registers, on AArch64.

struct Lanes {
  float32x4_t low, high;
};

struct Mask {
  uint32x4_t low, high;
};

Lanes splat(float v) { return {vdupq_n_f32(v), vdupq_n_f32(v)}; }
Lanes load(const float* from) { return {vld1q_f32(from), vld1q_f32(from + 4)}; }
Lanes load(const std::int16_t* from) {
  const int16x8_t all = vld1q_s16(from);
  return {vcvtq_f32_s32(vmovl_s16(vget_low_s16(all))), vcvtq_f32_s32(vmovl_high_s16(all))};
}
void store(float* to, Lanes a) {
  vst1q_f32(to, a.low);
  vst1q_f32(to + 4, a.high);
}

Lanes operator-(Lanes a, Lanes b) { return {vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)}; }
Lanes operator*(Lanes a, Lanes b) { return {vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)}; }
Lanes operator+(Lanes a, Lanes b) { return {vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)}; }
Lanes operator/(Lanes a, Lanes b) { return {vdivq_f32(a.low, b.low), vdivq_f32(a.high, b.high)}; }
Lanes sqrt(Lanes a) { return {vsqrtq_f32(a.low), vsqrtq_f32(a.high)}; }

Mask operator<=(Lanes a, Lanes b) { return {vcleq_f32(a.low, b.low), vcleq_f32(a.high, b.high)}; }
Mask operator<(Lanes a, Lanes b) { return {vcltq_f32(a.low, b.low), vcltq_f32(a.high, b.high)}; }
Mask operator&(Mask a, Mask b) { return {vandq_u32(a.low, b.low), vandq_u32(a.high, b.high)}; }
Mask operator|(Mask a, Mask b) { return {vorrq_u32(a.low, b.low), vorrq_u32(a.high, b.high)}; }
Mask unless(Mask a, Mask b) { return {vbicq_u32(a.low, b.low), vbicq_u32(a.high, b.high)}; }

unsigned bits(Mask a) {
  constexpr std::uint16_t weights[] = {1, 2, 4, 8, 16, 32, 64, 128};
  const uint16x8_t all = vuzp1q_u16(vreinterpretq_u16_u32(a.low), vreinterpretq_u16_u32(a.high));
  return vaddvq_u16(vandq_u16(all, vld1q_u16(weights)));
}

Lanes select(Mask where, Lanes a, Lanes b) {
  return {vbslq_f32(where.low, a.low, b.low), vbslq_f32(where.high, a.high, b.high)};
}
Lanes keep(Mask where, Lanes a) {
  return {vreinterpretq_f32_u32(vandq_u32(where.low, vreinterpretq_u32_f32(a.low))),
          vreinterpretq_f32_u32(vandq_u32(where.high, vreinterpretq_u32_f32(a.high)))};
}

// NEON's own minimum and maximum treat NaN and the sign of zero in another way.
Lanes min(Lanes a, Lanes b) { return select(a < b, a, b); }
Lanes max(Lanes a, Lanes b) { return select(b < a, a, b); }

using TwoLanes = TwoRows<Lanes>;

TwoLanes gather_offsets(const double* from, const std::uint32_t (&indices)[lane_count],
                        const double* origins) {
  const auto one = [&](std::size_t i) {
    return vsubq_f64(vld1q_f64(from + 2 * std::size_t{indices[i]}), vld1q_f64(origins + 2 * i));
  };
  const auto two = [&](std::size_t i) {
    return vcvt_high_f32_f64(vcvt_f32_f64(one(i)), one(i + 1));
  };
  const float32x4_t pairs[] = {two(0), two(2), two(4), two(6)};
  return {{vuzp1q_f32(pairs[0], pairs[1]), vuzp1q_f32(pairs[2], pairs[3])},
          {vuzp2q_f32(pairs[0], pairs[1]), vuzp2q_f32(pairs[2], pairs[3])}};
}

unsigned points_within(const std::uint32_t* points, std::uint32_t center, std::int32_t limit) {
  const auto four = [&](int first) {
    const int16x8_t to =
        vreinterpretq_s16_u16(vsubq_u16(vreinterpretq_u16_u32(vld1q_u32(points + first)),
                                        vreinterpretq_u16_u32(vdupq_n_u32(center))));
    const int32x4_t squares =
        vpaddq_s32(vmull_s16(vget_low_s16(to), vget_low_s16(to)), vmull_high_s16(to, to));
    return vcltq_s32(squares, vdupq_n_s32(limit));
  };
  return bits({four(0), four(4)});
}

using FourLanes = FourRows<Lanes>;

FourLanes gather_four(const float* from, const std::uint32_t (&indices)[lane_count]) {
  const auto record = [&](int i) { return vld1q_f32(from + 4 * std::size_t{indices[i]}); };
  const auto four = [&](int i) {
    const float32x4x2_t even = vzipq_f32(record(i), record(i + 2));
    const float32x4x2_t odd = vzipq_f32(record(i + 1), record(i + 3));
    return float32x4x4_t{{vzip1q_f32(even.val[0], odd.val[0]), vzip2q_f32(even.val[0], odd.val[0]),
                          vzip1q_f32(even.val[1], odd.val[1]),
                          vzip2q_f32(even.val[1], odd.val[1])}};
  };
  const float32x4x4_t low = four(0);
  const float32x4x4_t high = four(4);
  FourLanes rows = {};
  for (int k = 0; k < 4; ++k) rows.row[k] = {low.val[k], high.val[k]};
  return rows;
}

#include "simd/permute_fallback.inl"
