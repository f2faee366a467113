// Pairs a mesh's triangles along shared edges. The two halves of a wall have the same box, so a BVH
// over pairs is half the size and culls as much.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/shape.hpp>

#include "base/memory.hpp"

namespace surefoot::detail {

// Corners 0, 1 and 2 are its first triangle's, and 0, 2 and 3 its second's.
struct Quad {
  static constexpr std::uint32_t none = ~0U;

  std::uint32_t triangle[2] = {none, none};  // There may be no second.
  std::uint8_t turn[2] = {};  // Which corner of each triangle is the quad's corner 0.

  // The vertex at a corner. With no second triangle, corner 3 is corner 0.
  std::uint32_t vertex(std::span<const TriangleIndices> triangles, int corner) const {
    if (corner == 3 && triangle[1] != none) return triangles[triangle[1]][(turn[1] + 2) % 3];
    return triangles[triangle[0]][(turn[0] + corner) % 3];
  }
};

// Each triangle is in one quad.
Array<Quad> pair_up(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles);

}  // namespace surefoot::detail
