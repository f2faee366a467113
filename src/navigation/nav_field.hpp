// The way to one goal from every open polygon. It is a pure function of a graph and the goal.
#pragma once

#include "navigation/nav_search.hpp"

namespace surefoot::detail::nav {

// The next few crossings of a way. A link is always the last of them.
struct Corridor {
  static constexpr Index capacity = 16;

  std::array<Index, capacity> crossings = {};
  Index count = 0;
  bool is_whole = false;  // The crossings lead all the way to `end`.
  bool reaches_goal = false;
  Vec3 end;  // Of the whole way.

  std::span<const Index> ahead() const { return {crossings.data(), count}; }
  // Returns whether there is room for more.
  bool add(const Graph& graph, Index crossing);
  // Where a walk along the crossings ends, and the portals that come before that.
  Vec3 last_point(const Graph& graph) const;
  std::span<const Index> portals() const;
  // Null if it does not end in a link.
  const Crossing* link(const Graph& graph) const;
};

struct Field {
  Field(std::shared_ptr<const Graph> searched, Vec3 goal);

  // The best crossing out of an open polygon from a point in it, or none if the way ends there.
  struct Exit {
    Index crossing = none;
    double cost = 0;
  };
  Exit exit_from(const Place& place) const;
  Corridor corridor_from(const Place& place) const;

  std::shared_ptr<const Graph> graph;
  Search search;
  // The first is the place nearest to the goal. The others serve the polygons that are cut off.
  Array<Place> ends;
  Array<Index> end_of_polygon;
  bool has_goal = false;  // The goal is at the first end.
  Array<double> areas;    // As in `Graph`, of the polygons that lead to the goal.
};

}  // namespace surefoot::detail::nav
