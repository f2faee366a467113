// Builds from the top down, splitting where the surface area heuristic says.
#include "spatial/static_tree.hpp"

#include <utility>

#include "spatial/float_box.hpp"

namespace surefoot::detail {
namespace {

constexpr int bin_count = 16;

// After this many splits ranges are halved blindly, which ends any input within 29 more levels.
constexpr int heuristic_depth = max_tree_depth - 30;

template <int D>
struct Item {
  FloatBox<D> box;
  std::uint32_t id;

  float twice_center(int axis) const { return box.min[axis] + box.max[axis]; }
};

template <int D>
struct Range {
  Item<D>* first = nullptr;
  std::uint32_t count = 0;
  FloatBox<D> box = empty_float_box<D>();

  Item<D>* begin() const { return first; }
  Item<D>* end() const { return first + count; }
};

template <int D>
Range<D> measured(Item<D>* first, std::uint32_t count) {
  Range<D> range = {first, count};
  for (const Item<D>& item : range) grow(range.box, item.box);
  return range;
}

// A range's items, counted into slices along one axis by their centres.
template <int D>
class Bins {
 public:
  Bins(const Range<D>& range, int axis) : axis_(axis), low_(range.first->twice_center(axis)) {
    float high = low_;
    for (const Item<D>& item : range) {
      const float middle = item.twice_center(axis);
      low_ = middle < low_ ? middle : low_;
      high = middle > high ? middle : high;
    }
    scale_ = high - low_ > 1e-30F ? (bin_count - 0.5F) / (high - low_) : 0;
    for (const Item<D>& item : range) {
      Range<D>& bin = bins_[bin_of(item)];
      grow(bin.box, item.box);
      ++bin.count;
    }
  }

  int bin_of(const Item<D>& item) const {
    return static_cast<int>((item.twice_center(axis_) - low_) * scale_);
  }

  struct Cut {
    float cost = std::numeric_limits<float>::infinity();
    int first_right_bin = 0;  // 0 if no cut parts the items.
    Range<D> left, right;
  };

  Cut best_cut() const {
    Range<D> from[bin_count + 1];
    for (int i = bin_count - 1; i > 0; --i) from[i] = joined(from[i + 1], bins_[i]);
    Cut best;
    Range<D> left;
    for (int i = 1; i < bin_count; ++i) {
      if (bins_[i - 1].count == 0 || from[i].count == 0) continue;
      left = joined(left, bins_[i - 1]);
      const float total = cost(left) + cost(from[i]);
      if (total < best.cost) best = {total, i, left, from[i]};
    }
    return best;
  }

 private:
  static Range<D> joined(Range<D> a, const Range<D>& b) {
    grow(a.box, b.box);
    a.count += b.count;
    return a;
  }

  // Items cost by the node, since a node tests eight for the price of one.
  static float cost(const Range<D>& range) {
    const std::uint32_t nodes = (range.count + lane_count - 1) / lane_count;
    return surface(range.box) * static_cast<float>(nodes);
  }

  int axis_;
  float low_;
  float scale_ = 0;
  Range<D> bins_[bin_count];
};

template <int D>
std::pair<Range<D>, Range<D>> halve(const Range<D>& range) {
  const std::uint32_t half = range.count / 2;
  return {measured(range.first, half), measured(range.first + half, range.count - half)};
}

template <int D>
std::pair<Range<D>, Range<D>> split(const Range<D>& range) {
  Bins<D> bins(range, 0);
  auto cut = bins.best_cut();
  for (int axis = 1; axis < D; ++axis) {
    const Bins<D> other(range, axis);
    if (const auto other_cut = other.best_cut(); other_cut.cost < cut.cost) {
      bins = other;
      cut = other_cut;
    }
  }
  if (cut.first_right_bin == 0) return halve(range);
  Item<D>* boundary = range.first;
  for (Item<D>& item : range) {
    if (bins.bin_of(item) < cut.first_right_bin) std::swap(item, *boundary++);
  }
  cut.left.first = range.first;
  cut.right.first = boundary;
  return {cut.left, cut.right};
}

// Splits in two again and again, and then works out which of those splits to join into nodes so
// that a query meets the fewest. Joining greedily from the top leaves the lowest nodes half empty.
template <int D>
class Plan {
 public:
  struct Part {
    Range<D> range;
    std::uint32_t left = 0, right = 0;  // Zero if it is not split.
    // The least surface of all its nodes, if it may take 1, 2 and so on of its parent's lanes.
    float cost[lane_count] = {};
  };

  explicit Plan(const Range<D>& all) { add(all, 1); }

  const Part& root() const { return parts_[0]; }

  // Calls `take(part)` for each of the up to `lanes` parts that `part` is best dealt out as.
  template <class Take>
  void deal(const Part& part, int lanes, const Take& take) const {
    const int left_lanes = best_share(part, lanes);
    for (const auto& [index, share] :
         {std::pair(part.left, left_lanes), std::pair(part.right, lanes - left_lanes)}) {
      const Part& half = parts_[index];
      if (half.left == 0 || half.cost[share - 1] == half.cost[0]) {
        take(half);
      } else {
        deal(half, share, take);
      }
    }
  }

 private:
  std::uint32_t add(const Range<D>& range, int depth) {
    const auto index = static_cast<std::uint32_t>(parts_.size());
    parts_.push_back({range});
    if (range.count <= lane_count) return index;
    const auto [left, right] = depth > heuristic_depth ? halve(range) : split(range);
    Part part = {range, add(left, depth + 1), add(right, depth + 1)};
    part.cost[0] = surface(range.box) + cost_of(part, lane_count, best_share(part, lane_count));
    for (int lanes = 2; lanes <= lane_count; ++lanes) {
      const float dealt = cost_of(part, lanes, best_share(part, lanes));
      part.cost[lanes - 1] = dealt < part.cost[0] ? dealt : part.cost[0];
    }
    parts_[index] = part;
    return index;
  }

  float cost_of(const Part& part, int lanes, int left_lanes) const {
    return parts_[part.left].cost[left_lanes - 1] + parts_[part.right].cost[lanes - left_lanes - 1];
  }

  int best_share(const Part& part, int lanes) const {
    int best = lanes / 2;
    for (int share = 1; share < lanes; ++share) {
      if (cost_of(part, lanes, share) < cost_of(part, lanes, best)) best = share;
    }
    return best;
  }

  Array<Part> parts_;
};

template <int D>
struct Builder {
  using Part = typename Plan<D>::Part;

  std::uint32_t add_node(const Part& part) const {
    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(empty_node<D>());
    int lane = 0;
    const auto fill = [&](const FloatBox<D>& box, std::uint32_t child) {
      set_lane(nodes[index], lane++, box, child);
    };
    if (part.left != 0) {
      plan.deal(part, lane_count,
                [&](const Part& child) { fill(child.range.box, add_child(child)); });
    } else if (group != nullptr) {
      fill(part.range.box, add_child(part));
    } else {
      for (const Item<D>& item : part.range) fill(item.box, item.id | item_bit);
    }
    return index;
  }

  std::uint32_t add_child(const Part& part) const {
    const Range<D>& range = part.range;
    if (range.count > (group == nullptr ? 1 : lane_count)) return add_node(part);
    if (group == nullptr) return range.first->id | item_bit;
    std::uint32_t ids[lane_count];
    for (std::uint32_t i = 0; i < range.count; ++i) ids[i] = range.first[i].id;
    return (*group)({ids, range.count}, origin) | item_bit;
  }

  const Plan<D>& plan;
  Array<WideNode<D>>& nodes;
  const typename StaticTree<D>::Group* group;  // Null if each item has its own lane.
  Vec<D> origin;
};

}  // namespace

template <int D>
void StaticTree<D>::build(std::uint32_t count, BoundsOf bounds_of, const Group* group) {
  if (count == 0) return;
  bounds_ = empty_box<D>();
  for (std::uint32_t id = 0; id < count; ++id) {
    const Box<D> box = bounds_of(id);
    bounds_ = merged(bounds_, box);
    origin_ += center(box);
  }
  origin_ = origin_ / count;

  Array<Item<D>> items;
  items.reserve(count);
  for (std::uint32_t id = 0; id < count; ++id) {
    items.push_back({round_outward(translated(bounds_of(id), -origin_)), id});
  }
  nodes_.reserve(count / (group == nullptr ? 4 : 20) + 1);
  const Plan<D> plan(measured(items.data(), count));
  Builder<D>{plan, nodes_, group, origin_}.add_node(plan.root());
  nodes_.shrink_to_fit();
}

template class StaticTree<2>;
template class StaticTree<3>;

}  // namespace surefoot::detail
