// Cuts polygons into triangles that stay inside them, by clipping ears.
#pragma once

#include <queue>
#include <span>
#include <vector>

#include <surefoot/shape.hpp>

#include "mesh/point_tree.hpp"

namespace surefoot::loaders {

// Use one for a whole file: it keeps its memory, and bounds the work of all faces together.
class Triangulator {
 public:
  // Appends n - 2 triangles for a face of n >= 3 indices into `vertices`, wound like the face.
  // The face may be concave, bent, or have holes that are bridged to its rim.
  void add(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
           std::vector<TriangleIndices>& triangles);

 private:
  struct Corner {
    Vec2 point;
    std::uint32_t before, after;
    bool clipped = false;
  };

  // Steps of search. Real faces earn more than they spend; only a tangle runs out, in seconds.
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
  PointTree dents_;  // The corners that were not convex at first; only they can spoil an ear.
  // Corners to try, by the length of the cut. Short cuts first make stout triangles, which are
  // quick to test here and better to collide with.
  using Candidate = std::pair<double, std::uint32_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::int64_t steps_left_ = first_steps;
};

}  // namespace surefoot::loaders
