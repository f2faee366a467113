// Lanes as two WebAssembly vectors. A module cannot ask for them as it runs: it is built with
// -msimd128 or without.

struct Lanes {
  v128_t low, high;
};

struct Mask {
  v128_t low, high;
};

Lanes splat(float v) { return {wasm_f32x4_splat(v), wasm_f32x4_splat(v)}; }
Lanes load(const float* from) { return {wasm_v128_load(from), wasm_v128_load(from + 4)}; }
Lanes load(const std::int16_t* from) {
  return {wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(from)),
          wasm_f32x4_convert_i32x4(wasm_i32x4_load16x4(from + 4))};
}
void store(float* to, Lanes a) {
  wasm_v128_store(to, a.low);
  wasm_v128_store(to + 4, a.high);
}

Lanes operator-(Lanes a, Lanes b) {
  return {wasm_f32x4_sub(a.low, b.low), wasm_f32x4_sub(a.high, b.high)};
}
Lanes operator*(Lanes a, Lanes b) {
  return {wasm_f32x4_mul(a.low, b.low), wasm_f32x4_mul(a.high, b.high)};
}
Lanes operator+(Lanes a, Lanes b) {
  return {wasm_f32x4_add(a.low, b.low), wasm_f32x4_add(a.high, b.high)};
}
Lanes operator/(Lanes a, Lanes b) {
  return {wasm_f32x4_div(a.low, b.low), wasm_f32x4_div(a.high, b.high)};
}
Lanes sqrt(Lanes a) { return {wasm_f32x4_sqrt(a.low), wasm_f32x4_sqrt(a.high)}; }

// These give their first operand when either is NaN or the two are equal, so they take `b` first.
Lanes min(Lanes a, Lanes b) {
  return {wasm_f32x4_pmin(b.low, a.low), wasm_f32x4_pmin(b.high, a.high)};
}
Lanes max(Lanes a, Lanes b) {
  return {wasm_f32x4_pmax(b.low, a.low), wasm_f32x4_pmax(b.high, a.high)};
}

Mask operator<=(Lanes a, Lanes b) {
  return {wasm_f32x4_le(a.low, b.low), wasm_f32x4_le(a.high, b.high)};
}
Mask operator<(Lanes a, Lanes b) {
  return {wasm_f32x4_lt(a.low, b.low), wasm_f32x4_lt(a.high, b.high)};
}
Mask operator&(Mask a, Mask b) {
  return {wasm_v128_and(a.low, b.low), wasm_v128_and(a.high, b.high)};
}
Mask unless(Mask a, Mask b) {
  return {wasm_v128_andnot(a.low, b.low), wasm_v128_andnot(a.high, b.high)};
}
Mask operator|(Mask a, Mask b) {
  return {wasm_v128_or(a.low, b.low), wasm_v128_or(a.high, b.high)};
}
unsigned bits(Mask a) { return wasm_i32x4_bitmask(a.low) | wasm_i32x4_bitmask(a.high) << 4; }

Lanes keep(Mask where, Lanes a) {
  return {wasm_v128_and(where.low, a.low), wasm_v128_and(where.high, a.high)};
}
Lanes select(Mask where, Lanes a, Lanes b) {
  return {wasm_v128_bitselect(a.low, b.low, where.low),
          wasm_v128_bitselect(a.high, b.high, where.high)};
}

// Interleave the first, and the last, two lanes of each.
v128_t zip_low(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
v128_t zip_high(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }

using TwoLanes = TwoRows<Lanes>;

TwoLanes gather_offsets(const double* from, const std::uint32_t (&indices)[lane_count],
                        const double* origins) {
  const auto one = [&](std::size_t i) {
    return wasm_f32x4_demote_f64x2_zero(wasm_f64x2_sub(
        wasm_v128_load(from + 2 * std::size_t{indices[i]}), wasm_v128_load(origins + 2 * i)));
  };
  const auto two = [&](std::size_t i) { return zip_low(one(i), one(i + 2)); };
  const v128_t pairs[] = {two(0), two(1), two(4), two(5)};
  return {{zip_low(pairs[0], pairs[1]), zip_low(pairs[2], pairs[3])},
          {zip_high(pairs[0], pairs[1]), zip_high(pairs[2], pairs[3])}};
}

unsigned points_within(const std::uint32_t* points, std::uint32_t center, std::int32_t limit) {
  const auto four = [&](int first) {
    const v128_t to = wasm_i16x8_sub(wasm_v128_load(points + first),
                                     wasm_i32x4_splat(static_cast<std::int32_t>(center)));
    return wasm_i32x4_lt(wasm_i32x4_dot_i16x8(to, to), wasm_i32x4_splat(limit));
  };
  return bits({four(0), four(4)});
}

using FourLanes = FourRows<Lanes>;

FourLanes gather_four(const float* from, const std::uint32_t (&indices)[lane_count]) {
  const auto record = [&](int i) { return wasm_v128_load(from + 4 * std::size_t{indices[i]}); };
  const auto zip = [&](const auto& half, int i) {
    return Lanes{half(record(i), record(i + 2)), half(record(i + 4), record(i + 6))};
  };
  const auto rows = [](const auto& half, Lanes even, Lanes odd) {
    return Lanes{half(even.low, odd.low), half(even.high, odd.high)};
  };
  const Lanes front[] = {zip(zip_low, 0), zip(zip_low, 1)};
  const Lanes back[] = {zip(zip_high, 0), zip(zip_high, 1)};
  return {{rows(zip_low, front[0], front[1]), rows(zip_high, front[0], front[1]),
           rows(zip_low, back[0], back[1]), rows(zip_high, back[0], back[1])}};
}

#include "simd/permute_fallback.inl"
