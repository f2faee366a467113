// A leaf of a mesh's BVH as a baked level stores it, and the checks that need only the leaf.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/bytes.hpp"
#include "spatial/kernels.hpp"

namespace surefoot::detail {

struct BakedLeaf {
  float middle[3];
  float inverse_quantum;
  std::uint32_t first_vertex, turns;
  std::uint16_t quad_count, pair_count;
  std::uint8_t vertex[lane_count][4];
};
static_assert(sizeof(BakedLeaf) == 60, "it is stored as it is");

constexpr unsigned low_bits(unsigned count) { return (1U << count) - 1; }

// The builder's quantization stays within these limits, and the kernels' error bounds rely on them.
inline bool has_valid_grid(const BakedLeaf& stored) {
  const auto bits =
      value_at<std::uint32_t>(reinterpret_cast<const std::byte*>(&stored.inverse_quantum));
  const float far =
      std::fabs(stored.middle[0]) + std::fabs(stored.middle[1]) + std::fabs(stored.middle[2]);
  return (bits & low_bits(23)) == 0 && stored.inverse_quantum >= 0x1p-28F &&
         stored.inverse_quantum <= 0x1p50F && far * stored.inverse_quantum <= 0x1p42F;
}

inline bool has_valid_quads(const BakedLeaf& stored, std::size_t vertex_count) {
  if (stored.quad_count - 1U >= lane_count || stored.pair_count > stored.quad_count) return false;
  const auto* vertices = reinterpret_cast<const std::uint8_t*>(&stored.vertex);
  std::uint8_t last_vertex = 0;
  for (std::size_t i = 0; i < sizeof stored.vertex; ++i)
    last_vertex = std::max(last_vertex, vertices[i]);
  const unsigned in_use = low_bits(2 * stored.quad_count) | low_bits(2 * stored.pair_count) << 16;
  return std::uint64_t{stored.first_vertex} + last_vertex < vertex_count &&
         (stored.turns & ~in_use) == 0 && (stored.turns & stored.turns >> 1 & 0x55555555) == 0;
}

// A quad of one triangle has its first corner again for a fourth.
inline bool has_valid_lone_quads(const BakedLeaf& stored) {
  return std::all_of(stored.vertex + stored.pair_count, stored.vertex + stored.quad_count,
                     [](const std::uint8_t* quad) { return quad[3] == quad[0]; });
}

}  // namespace surefoot::detail
