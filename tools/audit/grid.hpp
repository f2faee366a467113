// Square cells over the ground, and ways to find and group points that lie near each other.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <unordered_map>
#include <vector>

#include <surefoot/math.hpp>

namespace surefoot::app::audit {

using Index = std::uint32_t;
inline constexpr Index no_index = 0xffffffff;

inline constexpr Vec3 upward = {0, 1, 0};

inline Vec2 flat(Vec3 v) { return {v.x, v.z}; }
inline Vec3 at_height(Vec2 v, double y) { return {v.x, y, v.y}; }

struct Square {
  std::int64_t x = 0, z = 0;

  friend Square operator+(Square a, Square b) { return {a.x + b.x, a.z + b.z}; }
  friend bool operator==(Square a, Square b) = default;
};

/// The four squares that share a side with the origin, then the four that share a corner.
inline constexpr std::array<Square, 8> neighbours = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// The unit direction to one of those.
inline Vec2 heading_to(std::size_t neighbour) {
  return normalized(Vec2{static_cast<double>(neighbours[neighbour].x),
                         static_cast<double>(neighbours[neighbour].z)});
}

struct Grid {
  Vec2 origin;
  double side;

  [[nodiscard]] Square square_at(Vec3 point) const {
    return {static_cast<std::int64_t>(std::floor((point.x - origin.x) / side)),
            static_cast<std::int64_t>(std::floor((point.z - origin.y) / side))};
  }
  [[nodiscard]] Vec2 middle(Square square) const {
    return origin +
           Vec2{static_cast<double>(square.x) + 0.5, static_cast<double>(square.z) + 0.5} * side;
  }
};

/// Files the numbers 0, 1, 2 and so on under the squares of their points.
class PointIndex {
 public:
  explicit PointIndex(const Grid& grid) : grid_(grid) {}

  void add(Vec3 point) {
    Index& newest = newest_.try_emplace(grid_.square_at(point), no_index).first->second;
    older_.push_back(newest);
    newest = static_cast<Index>(older_.size() - 1);
  }

  template <class Visit>
  void each_in(Square square, const Visit& visit) const {
    const auto found = newest_.find(square);
    if (found == newest_.end()) return;
    for (Index i = found->second; i != no_index; i = older_[i]) visit(i);
  }

  /// Visits at least all that are within `reach` of a point, seen from above.
  template <class Visit>
  void each_near(Vec3 point, double reach, const Visit& visit) const {
    const Square low = grid_.square_at(point - Vec3{reach, 0, reach});
    const Square high = grid_.square_at(point + Vec3{reach, 0, reach});
    for (std::int64_t z = low.z; z <= high.z; ++z) {
      for (std::int64_t x = low.x; x <= high.x; ++x) each_in({x, z}, visit);
    }
  }

 private:
  struct Hash {
    // Neighbours in a row get neighbouring buckets, which spares the cache.
    std::size_t operator()(Square square) const noexcept {
      return static_cast<std::size_t>(square.z) * 0x9e3779b1 + static_cast<std::size_t>(square.x);
    }
  };

  Grid grid_;
  std::unordered_map<Square, Index, Hash> newest_;
  std::vector<Index> older_;
};

/// Disjoint sets of the numbers below a count.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// The least number of a group.
  Index first_of(Index i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }
  bool together(Index a, Index b) { return first_of(a) == first_of(b); }
  void join(Index a, Index b) {
    const Index one = first_of(a), other = first_of(b);
    parents_[std::max(one, other)] = std::min(one, other);
  }

  /// Joins the points that are within `reach` of each other from above, if `belong(a, b)` agrees.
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

  /// The members of each group, rising, in the order of their first members.
  std::vector<std::vector<Index>> lists();

 private:
  std::vector<Index> parents_;
};

/// Groups of points that hang together by gaps of at most `reach`.
std::vector<std::vector<Index>> clusters(std::span<const Vec3> points, double reach);

/// Some of the points.
std::vector<Vec3> picked(std::span<const Vec3> points, std::span<const Index> which);

/// Which point is nearest to the mean of all. There must be one.
std::size_t most_central(std::span<const Vec3> points);

/// The box round some points. There must be one.
Box3 box_round(std::span<const Vec3> points);

}  // namespace surefoot::app::audit
