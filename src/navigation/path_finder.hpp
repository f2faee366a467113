// A single path across a flow field's grid: found with A*, then smoothed by skipping every waypoint
// that a straight line can skip.
#pragma once

#include "navigation/integration_field.hpp"

namespace surefoot::detail {

// Holds only scratch space, which the first search allocates.
class PathFinder {
 public:
  // As `FlowField::find_path`. Of `integration` it reads the costs.
  std::size_t find(const Walls& walls, const WalkableGrid& grid,
                   const IntegrationField& integration, Vec2 from, Vec2 to,
                   std::span<Vec2> waypoints);

 private:
  struct Candidate {
    double estimate;  // Of the whole path through this cell.
    double cost_so_far;
    std::uint32_t cell;

    // For the heap: the lowest estimate is taken first, and among equals the furthest from the
    // start.
    bool operator<(const Candidate& other) const {
      if (estimate != other.estimate) return estimate > other.estimate;
      return cost_so_far != other.cost_so_far ? cost_so_far < other.cost_so_far : cell > other.cell;
    }
  };

  struct Waypoint {
    Vec2 position;
    double cost_so_far;
  };

  bool search(const WalkableGrid& grid, const IntegrationField& integration, std::uint32_t start,
              std::uint32_t end);

  Array<double> costs_so_far_;   // By cell; `never` if the search has not come there.
  Array<std::uint8_t> came_by_;  // The direction from which it did.
  Array<std::uint32_t> reached_;
  Array<Candidate> open_;  // A heap.
  Array<Waypoint> path_;
};

}  // namespace surefoot::detail
