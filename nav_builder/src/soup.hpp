// The triangles of one tile, and the test of whether the character fits among them.
#pragma once

#include "site.hpp"

namespace surefoot::nav_builder {

class Soup {
 public:
  // Takes the surfaces of all shapes within a square region.
  Soup(const Site& site, const Box3& region);

  // Whether a triangle reaches into an upright cylinder, or into the box around it. It is several
  // times as fast as a world's overlap test, which a tile would need for 10,000 cells.
  [[nodiscard]] bool reaches_into(Vec2 middle, double radius, double bottom, double top,
                                  bool is_box) const;

  std::vector<std::array<Vec3, 3>> triangles;
  std::vector<bool> is_walkable;
  double low = unlimited, high = -unlimited;  // Of the walkable triangles.

 private:
  // Calls `visit` for each bucket that lists a triangle with these bounds.
  template <class Visit>
  void visit_buckets(const Box3& bounds, Visit visit) const;
  [[nodiscard]] std::size_t bucket_at(double coordinate, int axis) const;

  Box3 region_;
  double reach_;  // The greatest `radius`.
  std::vector<Box3> bounds_;
  std::vector<std::uint32_t> starts_, listed_;
};

}  // namespace surefoot::nav_builder
