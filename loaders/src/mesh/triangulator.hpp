// Triangulates polygons by ear clipping. An ear is a convex corner whose triangle contains no other
// corner, and cutting it off leaves a smaller polygon. Only reflex corners can lie inside an ear,
// so they are kept in a k-d tree. Convex polygons take a fast path, and become triangle fans.
#pragma once

#include <queue>
#include <span>
#include <vector>

#include <surefoot/shape.hpp>

#include "mesh/point_tree.hpp"

namespace surefoot::loaders {

// Use one instance for a whole file: it reuses its memory, and limits the total work for all faces.
class Triangulator {
 public:
  // Appends n - 2 triangles for a face of n >= 3 indices into `vertices`, wound like the face.
  // The face may be concave, non-planar, or have holes that are bridged to its rim.
  void add(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
           std::vector<TriangleIndices>& triangles);

 private:
  struct Corner {
    Vec2 point;
    std::uint32_t before, after;
    bool clipped = false;
  };

  // The work budget, in search steps. Each corner adds more than an ordinary face spends on it, so
  // only heavily self-intersecting faces use it up, which takes a few seconds.
  static constexpr std::int64_t first_steps = 60'000'000;
  static constexpr std::int64_t steps_per_corner = 200;
  static constexpr std::int64_t steps_per_candidate = 24;

  bool flatten(std::span<const Vec3> vertices, std::span<const std::uint32_t> face);
  void clip_ears(std::span<const std::uint32_t> face, std::vector<TriangleIndices>& triangles);
  bool is_convex(std::uint32_t corner) const;
  bool is_ear(std::uint32_t corner);
  std::uint32_t next_ear(std::uint32_t alive);
  std::uint32_t flattest(std::uint32_t alive) const;
  double cut_squared(std::uint32_t corner) const;
  void enqueue(std::uint32_t corner);

  std::vector<Corner> corners_;
  PointTree reflex_corners_;  // The corners that were not convex at the start.
  // Candidate ears, shortest diagonal first. That avoids slivers, which are slow to test here and
  // worse to collide with.
  using Candidate = std::pair<double, std::uint32_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::int64_t steps_left_ = first_steps;
};

}  // namespace surefoot::loaders
