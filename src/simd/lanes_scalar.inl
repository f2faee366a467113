// `Lanes`, eight floats, as an array. This is the reference: every other instruction set must give
// the same bits.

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
Lanes load(const std::int16_t* from) {
  return generate([&](int i) { return static_cast<float>(from[i]); });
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

Mask operator<(const Lanes& a, const Lanes& b) {
  Mask mask = 0;
  for (int i = 0; i < lane_count; ++i) mask |= static_cast<Mask>(a.lane[i] < b.lane[i]) << i;
  return mask;
}

Lanes select(Mask where, const Lanes& a, const Lanes& b) {
  return generate([&](int i) { return (where >> i & 1) != 0 ? a.lane[i] : b.lane[i]; });
}
Mask unless(Mask a, Mask b) { return a & ~b; }

Lanes keep(Mask where, const Lanes& a) { return select(where, a, splat(0)); }

using TwoLanes = TwoRows<Lanes>;

// Loads eight 2D points and subtracts an origin from each. It subtracts in doubles, so that points
// far from the origin lose no precision.
TwoLanes gather_offsets(const double* from, const std::uint32_t (&indices)[lane_count],
                        const double* origins) {
  const auto along = [&](std::size_t axis) {
    return generate([&](std::size_t i) {
      return static_cast<float>(from[2 * std::size_t{indices[i]} + axis] - origins[2 * i + axis]);
    });
  };
  return {along(0), along(1)};
}

// Each of eight points is two 16-bit coordinates, which wrap around. Returns a bit for each whose
// squared distance from `center` is below `limit`.
unsigned points_within(const std::uint32_t* points, std::uint32_t center, std::int32_t limit) {
  unsigned within = 0;
  for (int i = 0; i < lane_count; ++i) {
    const std::int64_t x = static_cast<std::int16_t>(points[i] - center);
    const std::int64_t y = static_cast<std::int16_t>((points[i] >> 16) - (center >> 16));
    within |= static_cast<unsigned>(static_cast<std::int32_t>(x * x + y * y) < limit) << i;
  }
  return within;
}

using FourLanes = FourRows<Lanes>;

// Reads eight records of four floats. Row k gets float k of each.
FourLanes gather_four(const float* from, const std::uint32_t (&indices)[lane_count]) {
  FourLanes four = {};
  for (int k = 0; k < 4; ++k) {
    four.row[k] = generate([&](int i) { return from[4 * std::size_t{indices[i]} + k]; });
  }
  return four;
}

#include "simd/permute_fallback.inl"
