// The level's floors, found from its triangles alone, whether or not they can be reached.
#pragma once

#include <optional>
#include <vector>

#include "audit/graph.hpp"

namespace surefoot::app::audit {

/// Roughly the area, seen from above, of the triangles no steeper than `slope` degrees.
double walkable_area(const LevelMesh& mesh, double slope);

class FloorSurvey {
 public:
  explicit FloorSurvey(const Context& context);

  /// How many cells of the search's grid the floors cover.
  [[nodiscard]] double cells() const;

  /// The middle of the largest floor, if there is any. Roofs are chosen last.
  [[nodiscard]] std::optional<Vec3> best_start() const;

  /// The floors, wider than the top of a wall, that the search did not reach.
  [[nodiscard]] std::vector<Finding> unreached(const Graph& graph) const;

 private:
  struct Spot {
    /// Where the feet would be.
    Vec3 position;
    bool under_sky = false;
    /// The spot seems to be inside a solid, or on the back of a ceiling.
    bool doubtful = false;
  };

  [[nodiscard]] std::optional<Spot> spot_at(Vec3 on_face, Vec3 normal) const;
  /// The spot in a neighbouring cell that is part of the same floor, or `no_index`.
  [[nodiscard]] Index neighbour_of(Index spot, Cell side) const;
  /// Groups the given spots into connected floors.
  [[nodiscard]] std::vector<std::vector<Index>> floors(const std::vector<Index>& some) const;
  [[nodiscard]] bool is_roof(const std::vector<Index>& floor) const;
  /// The spots of a floor that have neighbours on all sides.
  [[nodiscard]] std::vector<Vec3> inner_spots(const std::vector<Index>& floor) const;

  const Context& context_;
  Grid grid_;
  std::vector<Spot> spots_;
  PointIndex index_;
};

}  // namespace surefoot::app::audit
