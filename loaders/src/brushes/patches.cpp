// A patch is a grid of biquadratic Bezier surfaces, each of 3 by 3 control points, which share
// their edges. Its rows are sampled first, and then the columns of the result.
#include "brushes/patches.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::loaders::brushes {
namespace {

using Rows = std::vector<std::vector<Vec3>>;

// In the file's units, along each of the two directions.
constexpr double max_deviation = 0.25;
constexpr double max_segments = 16;

// Samples each row's curves, at the same parameters in all rows. Returns the result's columns.
Rows sample_and_transpose(const Rows& rows) {
  Rows columns;
  const std::size_t last = rows[0].size() - 1;
  for (std::size_t first = 0; first < last; first += 2) {
    // A quadratic curve of n equal segments deviates from them by |a - 2b + c| / (4 n^2).
    double bend = 0;
    for (const std::vector<Vec3>& row : rows) {
      bend = std::max(bend, length(row[first] - row[first + 1] * 2 + row[first + 2]));
    }
    const int segments = static_cast<int>(
        std::clamp(std::ceil(std::sqrt(bend / (4 * max_deviation))), 2.0, max_segments));
    for (int step = first == 0 ? 0 : 1; step <= segments; ++step) {
      const double t = 1.0 * step / segments;
      std::vector<Vec3>& column = columns.emplace_back();
      for (const std::vector<Vec3>& row : rows) {
        const Vec3 a = row[first], b = row[first + 1], c = row[first + 2];
        column.push_back(step == segments ? c : a + (b - a) * (2 * t) + (a - b * 2 + c) * (t * t));
      }
    }
  }
  return columns;
}

}  // namespace

std::vector<std::array<Vec3, 3>> tessellate(const Patch& patch, Budget& triangles) {
  Rows grid(patch.rows);
  for (std::size_t i = 0; i < patch.points.size(); ++i) {
    grid[i / patch.columns].push_back(patch.points[i]);
  }
  grid = sample_and_transpose(sample_and_transpose(grid));
  triangles.spend(2 * (grid.size() - 1) * (grid[0].size() - 1));

  std::vector<std::array<Vec3, 3>> result;
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
    // Control points coincide at the tip of a cone.
    if (length(cross(b - a, c - a)) > 0) result.push_back({a, b, c});
  };
  for (std::size_t row = 1; row < grid.size(); ++row) {
    for (std::size_t column = 1; column < grid[row].size(); ++column) {
      add(grid[row - 1][column - 1], grid[row][column - 1], grid[row][column]);
      add(grid[row - 1][column - 1], grid[row][column], grid[row - 1][column]);
    }
  }
  return result;
}

}  // namespace surefoot::loaders::brushes
