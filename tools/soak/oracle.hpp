// What the soak knows of a level without asking the engine.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scenario/solid.hpp"
#include "soak/depth.hpp"

namespace surefoot::app::soak {

/// A level's triangles in a plain grid.
class Oracle {
 public:
  /// The triangles of the cells that were last asked about. Each caller keeps its own.
  struct Nearby {
    std::array<int, 6> cells = {-1};
    std::vector<std::uint32_t> triangles;
  };

  explicit Oracle(const MeshSolid& mesh);

  /// How deep an outline is in the triangle that it is deepest in.
  double depth(const Outline& outline, Vec3 middle, Nearby& nearby) const;

  /// Whether a closed surface parts two points, so that no way leads from one to the other. A
  /// surface is closed if an even number of its triangles meet at every edge.
  bool parts(Vec3 from, Vec3 to, Nearby& nearby) const;

 private:
  struct Face {
    Box3 bounds;
    Triangle corners;
    bool closed = false;
  };

  [[nodiscard]] std::array<int, 6> cells_of(const Box3& box) const;
  template <class Visit>
  void visit_cells(const std::array<int, 6>& cells, const Visit& visit) const;
  template <class Visit>
  void visit_faces(const Box3& box, Vec3 origin, Nearby& nearby, const Visit& visit) const;

  std::vector<Face> faces_;
  Box3 bounds_;
  double cell_size_ = 1;
  std::array<int, 3> sides_ = {};
  std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace surefoot::app::soak
