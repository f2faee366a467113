// One way across a flow field's ground: found cell by cell with A*, then pulled straight.
#pragma once

#include "navigation/integration_field.hpp"

namespace surefoot::detail {

// It holds only working space, which it takes at its first search.
class PathFinder {
 public:
  // As `FlowField::find_path`. Of `times` it reads the costs.
  std::size_t find(const Walls& walls, const WalkableGrid& ground, const IntegrationField& times,
                   Vec2 from, Vec2 to, std::span<Vec2> waypoints);

 private:
  struct Candidate {
    double estimate;  // Of the whole way through it.
    double spent;
    std::uint32_t cell;

    // Of equals, the one that has come furthest is the greatest, and is taken first.
    bool operator<(const Candidate& other) const {
      if (estimate != other.estimate) return estimate > other.estimate;
      return spent != other.spent ? spent < other.spent : cell > other.cell;
    }
  };

  struct Stop {
    Vec2 place;
    double spent;
  };

  bool search(const WalkableGrid& ground, const IntegrationField& times, std::uint32_t start,
              std::uint32_t end);

  Array<double> spent_;          // By cell; `never` if the search has not come there.
  Array<std::uint8_t> came_by_;  // The way by which it did.
  Array<std::uint32_t> reached_;
  Array<Candidate> open_;  // A heap.
  Array<Stop> stops_;
};

}  // namespace surefoot::detail
