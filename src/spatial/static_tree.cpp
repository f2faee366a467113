// Builds from the top down, splitting where the surface area heuristic says.
#include "spatial/static_tree.hpp"

#include <utility>

#include "spatial/float_box.hpp"

namespace surefoot::detail {
namespace {

constexpr int bin_count = 16;

// Below this depth ranges are halved blindly, which ends any input within 11 more levels.
constexpr int heuristic_depth = max_tree_depth - 16;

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

// The up to eight ranges that become one node's lanes.
template <int D>
struct Children {
  Children(const Range<D>& range, bool blind) : ranges{range} {
    const auto too_many = [](const Range<D>& r) { return r.count > lane_count; };
    for (Range<D>* r = nullptr; count < lane_count && (r = largest(too_many, blind)) != nullptr;) {
      const auto [left, right] = blind ? halve(*r) : split(*r);
      *r = left;
      ranges[count++] = right;
    }
  }

  // Gives items lanes of their own, as far as there are lanes to spare.
  void spread(bool blind) {
    const auto fits = [this](const Range<D>& r) {
      return r.count > 1 && r.count - 1 + count <= lane_count;
    };
    for (Range<D>* r = nullptr; (r = largest(fits, blind)) != nullptr;) {
      for (std::uint32_t i = 1; i < r->count; ++i) ranges[count++] = measured(r->first + i, 1);
      *r = measured(r->first, 1);
    }
  }

  template <class Wanted>
  Range<D>* largest(const Wanted& wanted, bool by_count) {
    const auto size = [by_count](const Range<D>& r) {
      return by_count ? static_cast<float>(r.count) : surface(r.box);
    };
    Range<D>* best = nullptr;
    for (std::uint32_t i = 0; i < count; ++i) {
      Range<D>& range = ranges[i];
      if (wanted(range) && (best == nullptr || size(range) > size(*best))) best = &range;
    }
    return best;
  }

  Range<D> ranges[lane_count];
  std::uint32_t count = 1;
};

template <int D>
struct Builder {
  std::uint32_t add_node(const Range<D>& range, int depth) const {
    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.push_back(empty_node<D>());
    const bool blind = depth > heuristic_depth;
    Children<D> children(range, blind);
    if (group == nullptr) children.spread(blind);
    for (int lane = 0; lane < static_cast<int>(children.count); ++lane) {
      const Range<D>& part = children.ranges[lane];
      const std::uint32_t child = add_child(part, depth);
      set_lane(nodes[index], lane, part.box, child);
    }
    return index;
  }

  std::uint32_t add_child(const Range<D>& range, int depth) const {
    if (range.count > (group == nullptr ? 1 : lane_count)) return add_node(range, depth + 1);
    if (group == nullptr) return range.first->id | item_bit;
    std::uint32_t ids[lane_count];
    for (std::uint32_t i = 0; i < range.count; ++i) ids[i] = range.first[i].id;
    return (*group)({ids, range.count}, origin) | item_bit;
  }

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
  Builder<D>{nodes_, group, origin_}.add_node(measured(items.data(), count), 1);
  nodes_.shrink_to_fit();
}

template class StaticTree<2>;
template class StaticTree<3>;

}  // namespace surefoot::detail
