// The build has two passes. The first makes a binary BVH from the top down, by the binned surface
// area heuristic (bvh_build.inl). The second collapses it into 8-wide nodes, choosing by dynamic
// programming the collapse with the least total surface area.
#include "spatial/static_bvh.hpp"

#include <cstring>
#include <utility>

#include "spatial/float_box.hpp"

namespace surefoot::detail {
namespace {

// Below this depth, ranges are simply halved. That bounds the depth for any input, at 29 more
// levels.
constexpr int heuristic_depth = max_bvh_depth - 30;

template <int D>
BuildBox build_item(const FloatBox<D>& box, std::uint32_t id) {
  BuildBox item = {};
  for (int axis = 0; axis < D; ++axis) {
    item.min[axis] = box.min[axis];
    item.negated_max[axis] = -box.max[axis];
  }
  id |= tag_bit;
  std::memcpy(&item.tag, &id, sizeof id);
  return item;
}

std::uint32_t id_of(const BuildBox& item) {
  std::uint32_t tag = 0;
  std::memcpy(&tag, &item.tag, sizeof tag);
  return tag ^ tag_bit;
}

template <int D>
FloatBox<D> box_of(const BuildBox& item) {
  FloatBox<D> box = {};
  for (int axis = 0; axis < D; ++axis) {
    box.min[axis] = item.min[axis];
    box.max[axis] = -item.negated_max[axis];
  }
  return box;
}

template <int D>
struct Range {
  BuildBox* first = nullptr;
  std::uint32_t count = 0;
  FloatBox<D> box = empty_float_box<D>();

  BuildBox* begin() const { return first; }
  BuildBox* end() const { return first + count; }
};

template <int D>
Range<D> measured(BuildBox* first, std::uint32_t count) {
  BuildBox all = {};
  spatial_kernels().build.measure(first, count, all);
  return {first, count, box_of<D>(all)};
}

template <int D>
std::pair<Range<D>, Range<D>> halve(const Range<D>& range) {
  const std::uint32_t half = range.count / 2;
  return {measured<D>(range.first, half), measured<D>(range.first + half, range.count - half)};
}

template <int D>
std::pair<Range<D>, Range<D>> split(const Range<D>& range) {
  BuildSplit cut = {};
  spatial_kernels().build.split(range.first, range.count, D, cut);
  if (cut.left_count == 0) return halve(range);
  return {{range.first, cut.left_count, box_of<D>(cut.left)},
          {range.first + cut.left_count, range.count - cut.left_count, box_of<D>(cut.right)}};
}

// The binary BVH, with the costs that the collapse needs. Collapsing greedily from the top would
// leave the lowest nodes half empty.
template <int D>
class BinaryBvh {
 public:
  struct Subtree {
    Range<D> range;
    std::uint32_t left = 0, right = 0;  // Zero if it is not split.
    // The least total surface of its wide nodes, if it may take 1, 2 and so on of its parent's
    // lanes.
    float cost[lane_count] = {};
  };

  explicit BinaryBvh(const Range<D>& all) {
    subtrees_.reserve(all.count / 3 + 1);
    add(all, 1);
  }

  const Subtree& root() const { return subtrees_[0]; }

  // Calls `take` for each of the up to `lanes` subtrees that `subtree` is best collapsed into.
  template <class Take>
  void collapse(const Subtree& subtree, int lanes, const Take& take) const {
    const int left_lanes = best_left_lanes(subtree, lanes);
    for (const auto& [index, own_lanes] :
         {std::pair(subtree.left, left_lanes), std::pair(subtree.right, lanes - left_lanes)}) {
      const Subtree& half = subtrees_[index];
      if (half.left == 0 || half.cost[own_lanes - 1] == half.cost[0]) {
        take(half);
      } else {
        collapse(half, own_lanes, take);
      }
    }
  }

 private:
  std::uint32_t add(const Range<D>& range, int depth) {
    const auto index = static_cast<std::uint32_t>(subtrees_.size());
    subtrees_.push_back({range});
    if (range.count <= lane_count) return index;
    const auto [left, right] = depth > heuristic_depth ? halve(range) : split(range);
    Subtree subtree = {range, add(left, depth + 1), add(right, depth + 1)};
    subtree.cost[0] = surface(range.box) + min_cost(subtree, lane_count);
    for (int lanes = 2; lanes <= lane_count; ++lanes) {
      subtree.cost[lanes - 1] = lower(subtree.cost[0], min_cost(subtree, lanes));
    }
    subtrees_[index] = subtree;
    return index;
  }

  float cost_of(const Subtree& subtree, int lanes, int left_lanes) const {
    return subtrees_[subtree.left].cost[left_lanes - 1] +
           subtrees_[subtree.right].cost[lanes - left_lanes - 1];
  }

  float min_cost(const Subtree& subtree, int lanes) const {
    float least = cost_of(subtree, lanes, 1);
    for (int own_lanes = 2; own_lanes < lanes; ++own_lanes)
      least = lower(least, cost_of(subtree, lanes, own_lanes));
    return least;
  }

  int best_left_lanes(const Subtree& subtree, int lanes) const {
    int best = lanes / 2;
    float least = cost_of(subtree, lanes, best);
    for (int own_lanes = 1; own_lanes < lanes; ++own_lanes) {
      const float cost = cost_of(subtree, lanes, own_lanes);
      best = cost < least ? own_lanes : best;
      least = lower(least, cost);
    }
    return best;
  }

  Array<Subtree> subtrees_;
};

template <int D>
struct Builder {
  using Subtree = typename BinaryBvh<D>::Subtree;

  std::uint32_t add_node(const Subtree& subtree) const {
    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(empty_node<D>());
    int lane = 0;
    const auto fill = [&](const FloatBox<D>& box, std::uint32_t child) {
      set_lane(nodes[index], lane++, box, child);
    };
    if (subtree.left != 0) {
      binary.collapse(subtree, lane_count,
                      [&](const Subtree& child) { fill(child.range.box, add_child(child)); });
    } else if (group != nullptr) {
      fill(subtree.range.box, add_child(subtree));
    } else {
      for (const BuildBox& item : subtree.range) fill(box_of<D>(item), id_of(item) | item_bit);
    }
    return index;
  }

  std::uint32_t add_child(const Subtree& subtree) const {
    const Range<D>& range = subtree.range;
    if (range.count > (group == nullptr ? 1 : lane_count)) return add_node(subtree);
    if (group == nullptr) return id_of(*range.first) | item_bit;
    std::uint32_t ids[lane_count];
    for (std::uint32_t i = 0; i < range.count; ++i) ids[i] = id_of(range.first[i]);
    return (*group)({ids, range.count}, origin) | item_bit;
  }

  const BinaryBvh<D>& binary;
  Array<WideNode<D>>& nodes;
  const typename StaticBvh<D>::Group* group;  // Null if each item has its own lane.
  Vec<D> origin;
};

}  // namespace

template <int D>
void StaticBvh<D>::build(std::uint32_t count, BoundsOf bounds_of, const Group* group) {
  if (count == 0) return;
  bounds_ = empty_box<D>();
  for (std::uint32_t id = 0; id < count; ++id) {
    const Box<D> box = bounds_of(id);
    bounds_ = merged(bounds_, box);
    origin_ += center(box);
  }
  origin_ = origin_ / count;
  bounds_ = translated(bounds_, Vec<D>{});  // The sign of a zero would depend on the order.

  Array<BuildBox> items;
  items.reserve(count + 1);
  for (std::uint32_t id = 0; id < count; ++id) {
    items.push_back(build_item(round_outward(translated(bounds_of(id), -origin_)), id));
  }
  items.emplace_back();  // The kernels read one past the last.
  nodes_.reserve(count / (group == nullptr ? 4 : 20) + 1);
  const BinaryBvh<D> binary(measured<D>(items.data(), count));
  Builder<D>{binary, nodes_, group, origin_}.add_node(binary.root());
  trim(nodes_);
}

template class StaticBvh<2>;
template class StaticBvh<3>;

}  // namespace surefoot::detail
