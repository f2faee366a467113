// A grid over the XZ plane, with a spatial hash and clustering for points.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

#include "bot/plane.hpp"
#include "io/bounds.hpp"

namespace surefoot::app::audit {

using Index = std::uint32_t;
inline constexpr Index no_index = 0xffffffff;

using bot::at_height;
using bot::flat;
using bot::upward;

struct Cell {
  std::int64_t x = 0, z = 0;

  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.z + b.z}; }
  friend bool operator==(Cell a, Cell b) = default;
};

/// Offsets of the four cells that share a side, then of the four that share a corner.
inline constexpr std::array<Cell, 8> neighbours = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The unit direction to `neighbours[neighbour]`.
inline Vec2 heading_to(std::size_t neighbour) {
  return normalized(Vec2{static_cast<double>(neighbours[neighbour].x),
                         static_cast<double>(neighbours[neighbour].z)});
}

struct Grid {
  Vec2 origin;
  double side;

  [[nodiscard]] Cell cell_at(Vec3 point) const {
    return {static_cast<std::int64_t>(std::floor((point.x - origin.x) / side)),
            static_cast<std::int64_t>(std::floor((point.z - origin.y) / side))};
  }
  [[nodiscard]] Vec2 middle(Cell cell) const {
    return origin +
           Vec2{static_cast<double>(cell.x) + 0.5, static_cast<double>(cell.z) + 0.5} * side;
  }
};

/// A spatial hash. Points are numbered from 0 in the order in which they are added.
class PointIndex {
 public:
  explicit PointIndex(const Grid& grid) : grid_(grid) {}

  void add(Vec3 point) {
    Index& newest = newest_.try_emplace(grid_.cell_at(point), no_index).first->second;
    older_.push_back(newest);
    newest = static_cast<Index>(older_.size() - 1);
  }

  template <class Visit>
  void each_in(Cell cell, const Visit& visit) const {
    const auto found = newest_.find(cell);
    if (found == newest_.end()) return;
    for (Index i = found->second; i != no_index; i = older_[i]) visit(i);
  }

  /// Visits every point within `reach` of `point` in XZ, and possibly some further ones.
  template <class Visit>
  void each_near(Vec3 point, double reach, const Visit& visit) const {
    const Cell low = grid_.cell_at(point - Vec3{reach, 0, reach});
    const Cell high = grid_.cell_at(point + Vec3{reach, 0, reach});
    for (std::int64_t z = low.z; z <= high.z; ++z) {
      for (std::int64_t x = low.x; x <= high.x; ++x) each_in({x, z}, visit);
    }
  }

 private:
  struct Hash {
    // Adjacent cells of a row get adjacent buckets, which avoids cache misses.
    std::size_t operator()(Cell cell) const noexcept {
      return static_cast<std::size_t>(cell.z) * 0x9e3779b1 + static_cast<std::size_t>(cell.x);
    }
  };

  Grid grid_;
  std::unordered_map<Cell, Index, Hash> newest_;
  std::vector<Index> older_;
};

/// Union-find over the indices below a count.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// The smallest index in the set of `i`.
  Index root_of(Index i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }
  bool together(Index a, Index b) { return root_of(a) == root_of(b); }
  void join(Index a, Index b) {
    const Index one = root_of(a), other = root_of(b);
    parents_[std::max(one, other)] = std::min(one, other);
  }

  /// Joins each pair of points that are within `reach` in XZ and for which `belong(a, b)` is true.
  template <class Belong>
  void join_near(std::span<const Vec3> points, double reach, const Belong& belong) {
    if (points.empty()) return;
    PointIndex index({flat(points[0]), reach});
    for (Index a = 0; a < points.size(); ++a) {
      index.each_near(points[a], reach, [&](Index b) {
        if (!together(a, b) && ground_distance(points[a], points[b]) <= reach && belong(a, b)) {
          join(a, b);
        }
      });
      index.add(points[a]);
    }
  }

  /// Each set's members in ascending order. The sets are ordered by their first members.
  std::vector<std::vector<Index>> lists();

 private:
  std::vector<Index> parents_;
};

/// Single-linkage clusters: groups of points connected by gaps of at most `reach`.
std::vector<std::vector<Index>> clusters(std::span<const Vec3> points, double reach);

/// The points at the indices `which`.
std::vector<Vec3> picked(std::span<const Vec3> points, std::span<const Index> which);

/// The index of the point nearest to the mean. `points` must not be empty.
std::size_t most_central(std::span<const Vec3> points);

}  // namespace surefoot::app::audit
