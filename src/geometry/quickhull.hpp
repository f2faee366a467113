// The exact hull of points that are not all in one plane.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <surefoot/math.hpp>

#include "base/memory.hpp"

namespace surefoot::detail {

struct HullTriangle {
  std::array<std::uint32_t, 3> corners;     // Counter-clockwise from outside.
  std::array<std::uint32_t, 3> neighbours;  // Across the edge from each corner to the next.
};

// The points come from `without_tiny`, and the four of `seed` enclose some volume.
Array<HullTriangle> quickhull(std::span<const Vec3> points, std::array<std::uint32_t, 4> seed);

}  // namespace surefoot::detail
