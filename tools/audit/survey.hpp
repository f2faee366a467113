// The level's floors, found from its triangles alone, whether or not they can be reached.
#pragma once

#include <optional>
#include <vector>

#include "audit/places.hpp"

namespace surefoot::app::audit {

/// About how much of a level is gentle enough to walk on, seen from above.
double gentle_area(const LevelMesh& mesh, double slope);

class Survey {
 public:
  explicit Survey(const Site& site);

  /// How many of the search's squares the floors cover.
  [[nodiscard]] double squares() const;

  /// The middle of the largest floor that is no roof, if there is any floor.
  [[nodiscard]] std::optional<Vec3> best_start() const;

  /// The floors, wider than the top of a wall, that the search did not get to.
  [[nodiscard]] std::vector<Finding> unreached(const Places& places) const;

 private:
  struct Spot {
    /// Where the soles rest.
    Vec3 position;
    bool under_sky = false;
    /// It seems to be inside a solid, or on the back of a ceiling.
    bool doubtful = false;
  };

  [[nodiscard]] std::optional<Spot> spot_at(Vec3 on_face, Vec3 normal) const;
  /// The spot in a neighbouring square that is part of the same floor, or `no_index`.
  [[nodiscard]] Index next_to(Index spot, Square side) const;
  /// Sorts some of the spots into floors.
  [[nodiscard]] std::vector<std::vector<Index>> floors(const std::vector<Index>& some) const;
  [[nodiscard]] bool is_roof(const std::vector<Index>& floor) const;
  /// The spots of a floor that have neighbours on all sides.
  [[nodiscard]] std::vector<Vec3> inner_spots(const std::vector<Index>& floor) const;

  const Site& site_;
  Grid grid_;
  std::vector<Spot> spots_;
  PointIndex index_;
};

}  // namespace surefoot::app::audit
