// Reference queries on an arena's triangles, which do not use the library.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scenario/solid.hpp"
#include "soak/penetration.hpp"

namespace surefoot::app::soak {

/// A level's triangles in a uniform grid.
class Oracle {
 public:
  /// A cache of the triangles in the cells of the last query. Each caller keeps its own.
  struct Nearby {
    std::array<int, 6> cells = {-1};
    std::vector<std::uint32_t> triangles;
  };

  explicit Oracle(const MeshSolid& mesh);

  /// The deepest penetration into any triangle of a character that is centred on `middle`.
  double depth(const UprightShape& character, Vec3 middle, Nearby& nearby) const;

  /// Whether a closed surface lies between two points, by the parity of crossings. A surface is
  /// closed if an even number of its triangles meet at every edge.
  bool separates(Vec3 from, Vec3 to, Nearby& nearby) const;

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
