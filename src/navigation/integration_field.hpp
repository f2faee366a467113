// The integration field: the travel time from each cell to the nearest goal, and the heading that
// leads there.
//
// Times solve the eikonal equation, as in the fast marching method: a cell's time is interpolated
// from two neighbours, so paths run at any angle. Cells are processed in order of time, from a
// bucket queue. A cell's time is always at least one bucket later than those that it depends on. So
// the solution is unique, and an incremental update gives the same bits as a new field.
#pragma once

#include "navigation/walkable_grid.hpp"

namespace surefoot::detail {

// Times are integers. Crossing a cell of cost 1 takes this long.
inline constexpr double cell_time = 1024;
inline constexpr double never = 1e30;
// The time of a substitute goal. It is later than any way to a real goal, which therefore wins.
inline constexpr double substitute_time = 0x1p46;

// Of unit length, or zero at a goal and where none is reached.
struct Heading {
  float x = 0, y = 0;
};

class IntegrationField {
 public:
  explicit IntegrationField(std::size_t cells)
      : times_(cells, never), headings_(cells), costs_(cells, 1), flags_(cells) {}

  double time(std::uint32_t cell) const { return times_[cell]; }
  Vec2 heading(std::uint32_t cell) const { return {headings_[cell].x, headings_[cell].y}; }
  double cost(std::uint32_t cell) const { return costs_[cell]; }

  // These record what `propagate` has to recompute.
  void set_cost(std::uint32_t cell, std::uint8_t cost);
  void set_goal(std::uint32_t cell, bool goal);
  void set_substitute(std::uint32_t cell, bool substitute);
  void invalidate(std::uint32_t cell);
  // Forgets all times, which is quicker than an incremental update if most will change.
  void clear();

  void propagate(const WalkableGrid& grid);

 private:
  struct Estimate {
    double time = never;
    Heading heading;
  };

  // A cell to look at when a bucket's turn comes.
  struct QueueEntry {
    std::uint64_t bucket;
    std::uint32_t cell;

    bool operator<(const QueueEntry& other) const {
      return bucket != other.bucket ? bucket > other.bucket : cell > other.cell;
    }
  };

  Estimate estimate(const WalkableGrid& grid, std::uint32_t cell) const;
  void update_cell(const WalkableGrid& grid, std::uint32_t cell);
  void enqueue(std::uint32_t cell, double time);

  Array<double> times_;
  Array<Heading> headings_;
  Array<std::uint8_t> costs_, flags_;

  Array<std::uint32_t> invalid_;
  std::uint64_t bucket_ = 0;
  std::array<Array<std::uint32_t>, 4> soon_;  // This bucket and the next three, in a ring.
  Array<QueueEntry> later_;                   // A heap.
};

}  // namespace surefoot::detail
