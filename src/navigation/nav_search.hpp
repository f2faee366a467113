// The search behind paths and fields: A*, or Dijkstra's algorithm, over a graph's crossings.
//
// Measuring between the middles of portals would choose poor ways among large polygons. So, as in
// Polyanya (Cui, Harabor and Grastien, 2017), a node holds the last corner of the taut way to it
// and the wedge that can be seen from there. Unlike Polyanya it keeps one node for each crossing,
// which bounds the work and allows for costs and links, and it does not always find the shortest
// way.
#pragma once

#include "navigation/nav_floor.hpp"
#include "navigation/open_list.hpp"

namespace surefoot::detail::nav {

// Without a branch, which in a search would often be mispredicted.
inline Vec2 either(bool takes_first, Vec2 first, Vec2 second) {
  const std::uint64_t mask = std::uint64_t{0} - std::uint64_t{takes_first};
  const auto mix = [mask](double a, double b) {
    return bit_cast<double>((bit_cast<std::uint64_t>(a) & mask) |
                            (bit_cast<std::uint64_t>(b) & ~mask));
  };
  return {mix(first.x, second.x), mix(first.y, second.y)};
}

// The cost from a search's start to each point of one polygon.
struct Wedge {
  Vec2 root;
  Vec2 left, right;  // The corners that bound the view. One that equals `root` bounds nothing.
  double cost = 0;   // Up to `root`.

  static Wedge open(Vec2 root, double cost) { return {root, root, root, cost}; }

  // `rate` is the cost of a unit of length.
  double cost_to(Vec2 point, double rate) const {
    const Vec2 corner = either(side(root, left, point) > 0, left,
                               either(side(root, right, point) < 0, right, root));
    return cost + rate * (norm(corner - root) + norm(point - corner));
  }
};

class Search {
 public:
  // What is known of a crossing, in the direction of the search.
  struct Node {
    Wedge wedge;  // In the polygon that the crossing leads to.
    double key = 0;
    Index parent = none;
  };

  // A* along the links. Returns the cost of the way, or infinity if there is none within
  // `max_cost`.
  double find(const Graph& graph, const Place& from, const Place& to, double max_cost);
  // The same without a limit. If `to` cannot be reached, it finds the way to the place that is
  // nearest to `wanted`. Returns the way's end.
  Place find_nearest(const Graph& graph, const Place& from, const Place& to, Vec3 wanted);
  // The crossings of the way that was found, in order, and its cost.
  std::span<const Index> way() const { return way_; }
  double cost() const { return cost_; }

  // Forgets all nodes.
  void reset(const Graph& graph);
  // Dijkstra's algorithm from `goal`, against the links. It enters only polygons whose label is
  // none, and gives them `label`.
  void flood(const Place& goal, Index label, std::span<Index> labels);
  // Null if the search has not come through this crossing.
  const Node* reached(Index crossing) const {
    return marks_[crossing] == run_ + is_reached ? &nodes_[crossing] : nullptr;
  }

 private:
  // A crossing's mark is `run_` plus one of these. Any lower mark is from an earlier search.
  // A crossing is barred if it leads into a dead end, or if its twin came first.
  static constexpr Index is_open = 0, is_barred = 1, is_reached = 2, mark_count = 3;

  // A polygon may have dozens of links, of which few are ever taken. So those from one way into it
  // wait together, and only the best of them is in the open list.
  struct Departure {
    OpenList::Item item;  // Its number is the hop's.
    double cost;          // Up to the link's far end.
  };
  struct Departures {
    Index first, end;  // The best comes last.
    Index parent;
  };

  struct FirstEntry {
    Wedge wedge;
    Index run = 0;
  };

  // Whether the first way into a polygon gets to the point for no more than `cost`.
  bool is_cheaper_already(Index polygon, Vec2 point, double cost) const;
  // Returns whether this way into a polygon is the first, or may beat that somewhere.
  bool enter(Index polygon, const Wedge& wedge, Index parent);
  // Offers each crossing of a polygon, which was entered by `parent`.
  void expand(Index polygon, const Wedge& wedge, Index parent);
  void offer_portal(Index crossing, const Wedge& wedge, double rate, Index parent);
  void offer_links(const Polygon& polygon, const Wedge& wedge, Index parent);
  void queue_best(Index group);
  // Takes the best link of a group. Returns its crossing, or none if it gains nothing.
  Index depart(Index group);
  [[nodiscard]] double estimate_from(Vec2 point) const;
  // Closes and returns the open crossing with the least key, if that is below `limit`; or none.
  Index pop(double limit);

  const Graph* graph_ = nullptr;
  Array<Node> nodes_;
  Array<FirstEntry> entries_;  // By polygon.
  Array<Index> marks_;
  // Its numbers are crossings, and after those the places in `groups_`.
  OpenList open_;
  Array<Departure> departures_;
  Array<Departures> groups_;
  Array<Index> closed_, way_;
  Index run_ = 0;
  double cost_ = 0;

  bool is_flood_ = false;
  Place goal_;
  // No way to the goal that takes a shortcut costs less. A flood has 0, and so no estimates.
  double by_shortcut_ = infinity;
};

}  // namespace surefoot::detail::nav
