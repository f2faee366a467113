// The search behind paths and fields: A*, or Dijkstra's algorithm, over a graph's crossings.
//
// Measuring between the middles of portals would choose poor ways among large polygons. So, as in
// Polyanya (Cui, Harabor and Grastien, 2017), a node holds the last corner of the taut way to it
// and the wedge that can be seen from there. Unlike Polyanya it keeps one node for each crossing,
// which bounds the work and allows for costs and links, and it does not always find the shortest
// way.
#pragma once

#include "navigation/nav_floor.hpp"

namespace surefoot::detail::nav {

// The cost from a search's start to each point of one polygon.
struct Wedge {
  Vec2 root;
  Vec2 left, right;  // The corners that bound the view. One that equals `root` bounds nothing.
  double cost = 0;   // Up to `root`.

  static Wedge open(Vec2 root, double cost) { return {root, root, root, cost}; }

  // `rate` is the cost of a unit of length.
  double cost_to(Vec2 point, double rate) const {
    if (side(root, left, point) > 0) return cost + rate * (norm(left - root) + norm(point - left));
    if (side(root, right, point) < 0) {
      return cost + rate * (norm(right - root) + norm(point - right));
    }
    return cost + rate * norm(point - root);
  }
};

class Search {
 public:
  // What is known of a crossing, in the direction of the search.
  struct Node {
    Wedge wedge;  // In the polygon that the crossing leads to.
    double key = 0;
    Index parent = none;
    Index run = 0;  // The node is unused unless this is the search's.
    bool is_closed = false;
    bool is_reached = false;  // False for one that was closed because its twin came first.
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
    const Node& node = nodes_[crossing];
    return node.run == run_ && node.is_reached ? &node : nullptr;
  }

 private:
  struct Entry {
    double key;
    Index crossing;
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
  void offer(Index crossing, const Wedge& wedge, double rate, Index parent);
  // Closes and returns the open crossing with the least key, if that is below `limit`; or none.
  Index pop(double limit);

  const Graph* graph_ = nullptr;
  Array<Node> nodes_;
  Array<FirstEntry> entries_;  // By polygon.
  Array<Entry> open_;          // A heap.
  Array<Index> closed_, way_;
  Index run_ = 0;
  double cost_ = 0;

  bool is_flood_ = false;
  Place goal_;
  double by_shortcut_ = infinity;  // No way to the goal that takes a shortcut costs less.
};

}  // namespace surefoot::detail::nav
