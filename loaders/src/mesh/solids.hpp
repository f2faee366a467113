// The convex solids of a 3D level.
#pragma once

#include <surefoot/level3.hpp>

#include "io/error.hpp"

namespace surefoot::loaders {

struct NamedSolid {
  Shape3 shape;
  std::uint32_t object = 0;
  std::uint32_t material = 0;
};

// Adds the solid and its surface. No other triangles may be added afterwards.
void append_solid(LevelMesh& mesh, const NamedSolid& solid, io::Budget& triangles);

// Sorts the points as well.
void remove_repeats(std::vector<Vec3>& points);

// Drawing a hull takes time in the square of its corners, and a query time in proportion to them.
inline constexpr std::size_t max_exact_hull_points = 1024;

// The farthest point in each of about `max_exact_hull_points` directions. On a sphere, their hull
// falls short by under 1% of the radius.
std::vector<Vec3> outermost(std::span<const Vec3> points);

}  // namespace surefoot::loaders
