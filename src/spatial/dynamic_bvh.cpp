#include "spatial/dynamic_bvh.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "spatial/insertion_heuristics.hpp"

namespace surefoot::detail {
namespace {

// A moving item's margin on each side: a fraction of its thinnest side plus several of its moves,
// but at most its longest side. A faster item gains little from a margin, and would make its
// neighbours' leaves huge.
constexpr double margin_per_size = 0.125;
constexpr double moves_of_margin = 8;
constexpr double max_margin = 1;

// While an item that has shrunk was large, others may have been put in poor leaves. So this many
// are reinserted too.
constexpr int reinserts_per_shrink = 4;

// The origin follows the items once they are this many times their own spread away from it. By
// then floats have lost six of their bits.
constexpr float max_drift = 64;

}  // namespace

template <int D>
void DynamicBvh<D>::insert(std::uint32_t item, const Box<D>& box) {
  if (item >= items_.size()) items_.resize(item + 1);
  // Reserves nodes for the sparsest possible BVH, so that no move or removal allocates.
  const std::size_t max_nodes = size_ / (min_fill - 1) + 2;
  if (max_nodes > node_infos_.capacity()) {
    nodes_.reserve(max_nodes * 3 / 2);
    node_infos_.reserve(max_nodes * 3 / 2);
    margins_.reserve(node_infos_.capacity() * lane_count);
  }
  if (root_ == none) make_root(new_node(0));
  if (size_++ == 0) origin_ = center(box);
  place_item(item, box, 0);
}

template <int D>
void DynamicBvh<D>::remove(std::uint32_t item) {
  detach(std::exchange(items_[item].slot, none));
  --size_;
}

template <int D>
void DynamicBvh<D>::copy_from(const DynamicBvh& from) {
  constexpr std::size_t numbers_per_item = 16;  // Up to this, copying them all is quicker.
  if (!has_large_optimisations || from.items_.size() <= numbers_per_item * from.size_) {
    items_ = from.items_;
  } else {
    each_item([&](std::uint32_t item) { items_[item] = {}; });
    items_.resize(from.items_.size());
    from.each_item([&](std::uint32_t item) { items_[item] = from.items_[item]; });
  }
  nodes_ = from.nodes_;
  node_infos_ = from.node_infos_;
  margins_ = from.margins_;
  root_ = from.root_;
  first_free_ = from.first_free_;
  size_ = from.size_;
  last_reinserted_ = from.last_reinserted_;
  origin_ = from.origin_;
}

template <int D>
void DynamicBvh<D>::recenter(FunctionRef<Box<D>(std::uint32_t item)> box_of) {
  if (size_ <= lane_count) return;
  const FloatBox<D> all = measure(root_);
  Vec<D> middle;
  float spread = 0;
  for (int axis = 0; axis < D; ++axis) {
    middle[axis] = (all.min[axis] + all.max[axis]) / 2;
    spread = higher(spread, all.max[axis] - all.min[axis]);
  }
  if (largest(abs(middle)) <= max_drift * spread) return;

  origin_ += middle;
  nodes_.clear();
  node_infos_.clear();
  margins_.clear();
  first_free_ = none;
  make_root(new_node(0));
  for (std::uint32_t item = 0; item < items_.size(); ++item) {
    if (items_[item].slot != none) place_item(item, box_of(item), 0);
  }
}

template <int D>
void DynamicBvh<D>::traverse_pairs(const Executor& executor, PairsVisitor visit) const {
  if (size_ < 2) return;
  const auto traverse = [&](IndexPair pair) {
    bvh_kernels<D>().traverse_pairs(nodes_.data(), &pair, 1, visit);
  };
  // A BVH of under a thousand items or so is not worth waking a thread for.
  if (!executor || node_infos_[root_].level < 3) return traverse({root_, root_});
  const std::size_t count = node_infos_[root_].count;
  const std::uint32_t* children = nodes_[root_].child;
  parallel_for(executor, count * count, 1, [&](std::size_t job) {
    if (job / count <= job % count) traverse({children[job / count], children[job % count]});
  });
}

template <int D>
double DynamicBvh<D>::traverse_nearest_first(std::uint32_t node, const Box<D>& box, double reach,
                                             FunctionRef<double(std::uint32_t item)> visit) const {
  struct Near {
    double gap;
    std::uint32_t child;
  };
  Near near[lane_count];
  int count = 0;
  for (unsigned lane = 0; lane < node_infos_[node].count; ++lane) {
    const Box<D> other = widened(box_at(nodes_[node], lane));
    // A little short, to allow for its rounding.
    const double gap = gap_between(box, other) * (1 - 0x1p-30);
    if (gap > reach) continue;
    int at = count++;
    for (; at > 0 && gap < near[at - 1].gap; --at) near[at] = near[at - 1];
    near[at] = {gap, nodes_[node].child[lane]};
  }
  for (int i = 0; i < count && near[i].gap <= reach; ++i) {
    const std::uint32_t child = near[i].child;
    reach = (child & item_bit) != 0 ? visit(child & ~item_bit)
                                    : traverse_nearest_first(child, box, reach, visit);
  }
  return reach;
}

template <int D>
void DynamicBvh<D>::reinsert(std::uint32_t item, const Box<D>& box, double expected_move) {
  const bool shrank = longest_side(box) < items_[item].min_size;
  detach(items_[item].slot);
  place_item(item, box, expected_move);
  for (int i = 0; shrank && i < reinserts_per_shrink; ++i) reinsert_next();
}

// Reinserts the next item, in round-robin order.
template <int D>
void DynamicBvh<D>::reinsert_next() {
  if (++last_reinserted_ >= items_.size()) last_reinserted_ = 0;
  const Slot slot = items_[last_reinserted_].slot;
  if (slot == none) return;
  const Entry entry = entry_at(slot);
  detach(slot);
  attach(entry, 0);
}

template <int D>
void DynamicBvh<D>::place_item(std::uint32_t item, const Box<D>& box, double expected_move) {
  const double size = longest_side(box);
  const double thinnest = thinnest_side(box);
  const double margin =
      expected_move > 0
          ? min(thinnest * margin_per_size + expected_move * moves_of_margin, size * max_margin)
          : 0;
  items_[item].min_size = static_cast<float>(size * shrink_threshold);
  attach({round_outward(translated(box, -origin_)), item | item_bit, static_cast<float>(margin)},
         0);
}

template <int D>
void DynamicBvh<D>::attach(const Entry& entry, int level) {
  const FloatBox<D> fat_box = inflated(entry.box, entry.margin);
  std::uint32_t node = root_;
  if (node_infos_[root_].level > level) {
    InsertionSearch<D> search(nodes_.data(), fat_box);
    search.search(root_, node_infos_[root_].level - level, 0);
    node = search.best_node();
  }
  for (std::uint32_t above = node; !encloses(node_infos_[above].box, fat_box);
       above = node_infos_[above].parent / lane_count) {
    FloatBox<D> box = node_infos_[above].box;
    grow(box, fat_box);
    set_node_box(above, box);
  }
  add_to(node, entry);
}

template <int D>
void DynamicBvh<D>::add_to(std::uint32_t node, const Entry& entry) {
  if (node_infos_[node].count == lane_count) {
    split(node, entry);
  } else {
    put(node * lane_count + node_infos_[node].count++, entry);
  }
}

template <int D>
void DynamicBvh<D>::split(std::uint32_t node, const Entry& extra) {
  Entry entries[NodeSplit::count];
  for (int lane = 0; lane < lane_count; ++lane) entries[lane] = entry_at(node * lane_count + lane);
  entries[lane_count] = extra;
  NodeSplit cut = best_split_along<D>(entries, 0);
  for (int axis = 1; axis < D; ++axis) {
    if (const NodeSplit other = best_split_along<D>(entries, axis); other.cost < cut.cost)
      cut = other;
  }

  const std::uint32_t sibling = new_node(node_infos_[node].level);
  nodes_[node] = empty_node<D>();
  node_infos_[node].count = 0;
  for (int i = 0; i < NodeSplit::count; ++i) {
    add_to(i < cut.left_count ? node : sibling, entries[cut.order[i]]);
  }

  const FloatBox<D> limit = node_infos_[node].box;
  const FloatBox<D> box = common_part(measure(node), limit);
  if (node == root_) {
    make_root(new_node(node_infos_[node].level + 1));
    add_to(root_, {box, node});
  } else {
    set_node_box(node, box);
  }
  add_to(node_infos_[node].parent / lane_count, {common_part(measure(sibling), limit), sibling});
}

template <int D>
void DynamicBvh<D>::detach(Slot slot) {
  const std::uint32_t node = slot / lane_count;
  const int count = --node_infos_[node].count;
  const Slot last = node * lane_count + count;
  if (slot != last) put(slot, entry_at(last));
  set_lane(nodes_[node], count, empty_float_box<D>(), 0);

  if (node == root_) {
    if (count > 1 || node_infos_[node].level == 0) return;
    make_root(nodes_[node].child[0]);
    free_node(node);
  } else if (count >= min_fill) {
    shrink(node);
  } else {
    Entry orphans[min_fill - 1];
    for (int i = 0; i < count; ++i) orphans[i] = entry_at(node * lane_count + i);
    const NodeInfo info = node_infos_[node];
    free_node(node);
    detach(info.parent);
    for (int i = 0; i < count; ++i) attach(orphans[i], info.level);
  }
}

// A box never grows here, or an item that wanders off slowly would never have to leave its leaf.
template <int D>
void DynamicBvh<D>::shrink(std::uint32_t node) {
  for (; node != root_; node = node_infos_[node].parent / lane_count) {
    const FloatBox<D> needed = measure(node);
    if (encloses(needed, node_infos_[node].box)) return;
    set_node_box(node, common_part(needed, node_infos_[node].box));
  }
}

template <int D>
void DynamicBvh<D>::put(Slot slot, const Entry& entry) {
  set_lane(nodes_[slot / lane_count], static_cast<int>(slot % lane_count), entry.box, entry.child);
  margins_[slot] = entry.margin;
  if ((entry.child & item_bit) != 0) {
    items_[entry.child & ~item_bit].slot = slot;
  } else {
    node_infos_[entry.child].parent = slot;
    node_infos_[entry.child].box = entry.box;
  }
}

template <int D>
typename DynamicBvh<D>::Entry DynamicBvh<D>::entry_at(Slot slot) const {
  const WideNode<D>& node = nodes_[slot / lane_count];
  return {box_at(node, slot % lane_count), node.child[slot % lane_count], margins_[slot]};
}

template <int D>
FloatBox<D> DynamicBvh<D>::measure(std::uint32_t node) const {
  FloatBox<D> box = empty_float_box<D>();
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    grow(box, inflated(box_at(nodes_[node], lane), margins_[node * lane_count + lane]));
  }
  return box;
}

template <int D>
void DynamicBvh<D>::set_node_box(std::uint32_t node, const FloatBox<D>& box) {
  NodeInfo& info = node_infos_[node];
  info.box = box;
  set_box(nodes_[info.parent / lane_count], info.parent % lane_count, box);
}

template <int D>
void DynamicBvh<D>::make_root(std::uint32_t node) {
  root_ = node;
  node_infos_[node].box = inflated(FloatBox<D>{}, float_infinity);
}

template <int D>
std::uint32_t DynamicBvh<D>::new_node(int level) {
  std::uint32_t node = first_free_;
  if (node == none) {
    node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    node_infos_.emplace_back();
    margins_.resize(margins_.size() + lane_count);
  } else {
    first_free_ = node_infos_[node].parent;
  }
  nodes_[node] = empty_node<D>();
  node_infos_[node] = {.box = {}, .level = static_cast<std::uint16_t>(level)};
  return node;
}

template <int D>
void DynamicBvh<D>::free_node(std::uint32_t node) {
  node_infos_[node].count = 0;
  node_infos_[node].parent = first_free_;
  first_free_ = node;
}

template class DynamicBvh<2>;
template class DynamicBvh<3>;

}  // namespace surefoot::detail
