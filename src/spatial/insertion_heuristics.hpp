// The two choices that decide a dynamic BVH's quality: which node gets a new entry, and how a full
// node is split. Both minimize surface area.
#pragma once

#include <cstring>
#include <limits>

#include "spatial/bvh_view.hpp"
#include "spatial/float_box.hpp"

namespace surefoot::detail {

// The weight of a node's surface beside its growth, in the cost of inserting there. Without it, a
// huge item such as the level would attract every isolated item, since its leaf never needs to
// grow.
inline constexpr float size_weight = 0.03F;

// The search takes the best node so far after visiting this many, so that a pile of items at one
// point does not make it read the whole BVH.
inline constexpr int max_visits = 32;

inline constexpr float float_infinity = std::numeric_limits<float>::infinity();

// Branch and bound: finds the node where a box adds the least surface to the BVH, trying the
// cheapest branch first.
template <int D>
class InsertionSearch {
 public:
  InsertionSearch(const WideNode<D>* nodes, const FloatBox<D>& box) : nodes_(nodes), box_(box) {}

  // Among the nodes that are `levels` below `node`, which is at least 1.
  void search(std::uint32_t node, int levels, float cost_above) {
    --visits_left_;
    float costs[lane_count];
    const float weight = levels == 1 ? 1 + size_weight : 1;
    for (unsigned lane = 0; lane < lane_count; ++lane) {
      FloatBox<D> grown = box_at(nodes_[node], lane);
      const float before = surface(grown);
      grow(grown, box_);
      costs[lane] = cost_above + (surface(grown) * weight - before);
    }
    for (unsigned lane = cheapest(costs); abs(costs[lane]) < least_; lane = cheapest(costs)) {
      if (levels == 1) {
        least_ = costs[lane];
        best_node_ = nodes_[node].child[lane];
        return;
      }
      search(nodes_[node].child[lane], levels - 1, costs[lane]);
      if (visits_left_ <= 0) return;
      costs[lane] = float_infinity;
    }
  }

  std::uint32_t best_node() const { return best_node_; }

 private:
  // Read as integers, the costs keep their order, and an unused lane's infinity of either sign
  // comes last. The lane's number goes in the lowest bits, so the minimum is found without a
  // branch.
  static unsigned cheapest(const float* costs) {
    std::uint32_t keys[lane_count];
    std::memcpy(keys, costs, sizeof(keys));
    std::uint32_t least = ~0U;
    for (unsigned lane = 0; lane < lane_count; ++lane) {
      const std::uint32_t key = (keys[lane] & 0x7ffffff8) | lane;
      least = key < least ? key : least;
    }
    return least % lane_count;
  }

  const WideNode<D>* nodes_;
  FloatBox<D> box_;
  float least_ = float_infinity;
  std::uint32_t best_node_ = 0;
  int visits_left_ = max_visits;
};

// A split of the entries of a node that overflows.
struct NodeSplit {
  static constexpr int count = lane_count + 1;

  int order[count] = {};
  int left_count = count / 2;
  float cost = float_infinity;
};

template <int D, class Entry>
NodeSplit best_split_along(const Entry* entries, int axis) {
  const auto key = [&](int i) { return entries[i].box.min[axis] + entries[i].box.max[axis]; };
  NodeSplit cut;
  for (int i = 0; i < NodeSplit::count; ++i) {
    int at = i;
    for (; at > 0 && key(i) < key(cut.order[at - 1]); --at) cut.order[at] = cut.order[at - 1];
    cut.order[at] = i;
  }
  float right_surface[NodeSplit::count];
  FloatBox<D> side = empty_float_box<D>();
  for (int i = NodeSplit::count - 1; i >= min_fill; --i) {
    grow(side, entries[cut.order[i]].box);
    right_surface[i] = surface(side);
  }
  side = empty_float_box<D>();
  for (int left = 1; left <= NodeSplit::count - min_fill; ++left) {
    grow(side, entries[cut.order[left - 1]].box);
    if (left < min_fill || surface(side) + right_surface[left] >= cut.cost) continue;
    cut.cost = surface(side) + right_surface[left];
    cut.left_count = left;
  }
  return cut;
}

}  // namespace surefoot::detail
