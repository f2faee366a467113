#include "spatial/dynamic_bvh.hpp"

#include <utility>

#include "base/parallel.hpp"
#include "spatial/insertion_heuristics.hpp"

namespace surefoot::detail {
namespace {

// A moving item's room on each side: a share of its thinnest side and so many of its strides, but
// at most so many times its longest side. One that is quicker than that gains little from room, and
// would make its neighbours' leaves huge.
constexpr double room_per_size = 0.125;
constexpr double strides_of_room = 8;
constexpr double most_room = 1;

// An item is inserted afresh when it has shrunk to this share of its size.
constexpr double shrunken = 0.4;

// Others may have been given poor leaves while it was large, so this many are inserted afresh too.
constexpr int mends_per_shrink = 4;

// The origin follows the items once they are this many times their own spread away from it. By
// then floats have lost six of their bits.
constexpr float farthest_drift = 64;

}  // namespace

template <int D>
void DynamicBvh<D>::insert(std::uint32_t item, const Box<D>& box) {
  if (item >= seats_.size()) seats_.resize(item + 1);
  // Room for the emptiest tree that there can be, so that no move or removal allocates.
  const std::size_t most_nodes = size_ / (least_fill - 1) + 2;
  if (most_nodes > links_.capacity()) {
    nodes_.reserve(most_nodes * 3 / 2);
    links_.reserve(most_nodes * 3 / 2);
    margins_.reserve(links_.capacity() * lane_count);
  }
  if (root_ == none) make_root(new_node(0));
  if (size_++ == 0) origin_ = center(box);
  seat(item, box, 0);
}

template <int D>
void DynamicBvh<D>::remove(std::uint32_t item) {
  detach(std::exchange(seats_[item].slot, none));
  --size_;
}

template <int D>
void DynamicBvh<D>::follow_items(FunctionRef<Box<D>(std::uint32_t item)> box_of) {
  if (size_ <= lane_count) return;
  const FloatBox<D> all = measure(root_);
  Vec<D> middle;
  float spread = 0;
  for (int axis = 0; axis < D; ++axis) {
    middle[axis] = (all.min[axis] + all.max[axis]) / 2;
    spread = higher(spread, all.max[axis] - all.min[axis]);
  }
  if (largest(abs(middle)) <= farthest_drift * spread) return;

  origin_ += middle;
  nodes_.clear();
  links_.clear();
  margins_.clear();
  first_free_ = none;
  make_root(new_node(0));
  for (std::uint32_t item = 0; item < seats_.size(); ++item) {
    if (seats_[item].slot != none) seat(item, box_of(item), 0);
  }
}

template <int D>
void DynamicBvh<D>::walk_pairs(const Executor& executor, PairsVisitor visit) const {
  if (size_ < 2) return;
  const auto walk = [&](IndexPair pair) {
    bvh_kernels<D>().walk_pairs(nodes_.data(), &pair, 1, visit);
  };
  // A tree of under a thousand items or so is not worth waking a thread for.
  if (!executor || links_[root_].level < 3) return walk({root_, root_});
  const std::size_t count = links_[root_].count;
  const std::uint32_t* children = nodes_[root_].child;
  parallel_for(executor, count * count, 1, [&](std::size_t job) {
    if (job / count <= job % count) walk({children[job / count], children[job % count]});
  });
}

template <int D>
double DynamicBvh<D>::walk_outward(std::uint32_t node, const Box<D>& box, double reach,
                                   FunctionRef<double(std::uint32_t item)> visit) const {
  struct Near {
    double gap;
    std::uint32_t child;
  };
  Near near[lane_count];
  int count = 0;
  for (unsigned lane = 0; lane < links_[node].count; ++lane) {
    const Box<D> other = widened(box_at(nodes_[node], lane));
    // A little short, to allow for its rounding.
    const double gap = norm(max(max(box.min - other.max, other.min - box.max), {})) * (1 - 0x1p-30);
    if (gap > reach) continue;
    int at = count++;
    for (; at > 0 && gap < near[at - 1].gap; --at) near[at] = near[at - 1];
    near[at] = {gap, nodes_[node].child[lane]};
  }
  for (int i = 0; i < count && near[i].gap <= reach; ++i) {
    const std::uint32_t child = near[i].child;
    reach =
        (child & item_bit) != 0 ? visit(child & ~item_bit) : walk_outward(child, box, reach, visit);
  }
  return reach;
}

template <int D>
void DynamicBvh<D>::jump(std::uint32_t item, const Box<D>& box, double stride) {
  const bool shrank = largest(box.max - box.min) < seats_[item].least_size;
  detach(seats_[item].slot);
  seat(item, box, stride);
  for (int i = 0; shrank && i < mends_per_shrink; ++i) mend_next();
}

// Inserts the next item in turn afresh, as it is.
template <int D>
void DynamicBvh<D>::mend_next() {
  if (++last_mended_ >= seats_.size()) last_mended_ = 0;
  const Slot slot = seats_[last_mended_].slot;
  if (slot == none) return;
  const Entry entry = entry_at(slot);
  detach(slot);
  attach(entry, 0);
}

template <int D>
void DynamicBvh<D>::seat(std::uint32_t item, const Box<D>& box, double stride) {
  const double size = largest(box.max - box.min);
  const double thinnest = -largest(box.min - box.max);
  const double margin =
      stride > 0 ? min(thinnest * room_per_size + stride * strides_of_room, size * most_room) : 0;
  seats_[item].least_size = static_cast<float>(size * shrunken);
  attach({round_outward(translated(box, -origin_)), item | item_bit, static_cast<float>(margin)},
         0);
}

template <int D>
void DynamicBvh<D>::attach(const Entry& entry, int level) {
  const FloatBox<D> room = inflated(entry.box, entry.margin);
  std::uint32_t node = root_;
  if (links_[root_].level > level) {
    HomeSearch<D> search(nodes_.data(), room);
    search.search(root_, links_[root_].level - level, 0);
    node = search.home();
  }
  for (std::uint32_t above = node; !encloses(links_[above].box, room);
       above = links_[above].parent / lane_count) {
    FloatBox<D> box = links_[above].box;
    grow(box, room);
    set_node_box(above, box);
  }
  add_to(node, entry);
}

template <int D>
void DynamicBvh<D>::add_to(std::uint32_t node, const Entry& entry) {
  if (links_[node].count == lane_count) {
    split(node, entry);
  } else {
    put(node * lane_count + links_[node].count++, entry);
  }
}

template <int D>
void DynamicBvh<D>::split(std::uint32_t node, const Entry& extra) {
  Entry entries[Cut::count];
  for (int lane = 0; lane < lane_count; ++lane) entries[lane] = entry_at(node * lane_count + lane);
  entries[lane_count] = extra;
  Cut cut = best_cut_along<D>(entries, 0);
  for (int axis = 1; axis < D; ++axis) {
    if (const Cut other = best_cut_along<D>(entries, axis); other.cost < cut.cost) cut = other;
  }

  const std::uint32_t sibling = new_node(links_[node].level);
  nodes_[node] = empty_node<D>();
  links_[node].count = 0;
  for (int i = 0; i < Cut::count; ++i) {
    add_to(i < cut.left_count ? node : sibling, entries[cut.order[i]]);
  }

  const FloatBox<D> limit = links_[node].box;
  const FloatBox<D> box = common_part(measure(node), limit);
  if (node == root_) {
    make_root(new_node(links_[node].level + 1));
    add_to(root_, {box, node});
  } else {
    set_node_box(node, box);
  }
  add_to(links_[node].parent / lane_count, {common_part(measure(sibling), limit), sibling});
}

template <int D>
void DynamicBvh<D>::detach(Slot slot) {
  const std::uint32_t node = slot / lane_count;
  const int count = --links_[node].count;
  const Slot last = node * lane_count + count;
  if (slot != last) put(slot, entry_at(last));
  set_lane(nodes_[node], count, empty_float_box<D>(), 0);

  if (node == root_) {
    if (count > 1 || links_[node].level == 0) return;
    make_root(nodes_[node].child[0]);
    free_node(node);
  } else if (count >= least_fill) {
    shrink(node);
  } else {
    Entry orphans[least_fill - 1];
    for (int i = 0; i < count; ++i) orphans[i] = entry_at(node * lane_count + i);
    const Link link = links_[node];
    free_node(node);
    detach(link.parent);
    for (int i = 0; i < count; ++i) attach(orphans[i], link.level);
  }
}

// A box never grows here, or an item that wanders off slowly would never have to leave its leaf.
template <int D>
void DynamicBvh<D>::shrink(std::uint32_t node) {
  for (; node != root_; node = links_[node].parent / lane_count) {
    const FloatBox<D> needed = measure(node);
    if (encloses(needed, links_[node].box)) return;
    set_node_box(node, common_part(needed, links_[node].box));
  }
}

template <int D>
void DynamicBvh<D>::put(Slot slot, const Entry& entry) {
  set_lane(nodes_[slot / lane_count], static_cast<int>(slot % lane_count), entry.box, entry.child);
  margins_[slot] = entry.margin;
  if ((entry.child & item_bit) != 0) {
    seats_[entry.child & ~item_bit].slot = slot;
  } else {
    links_[entry.child].parent = slot;
    links_[entry.child].box = entry.box;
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
  Link& link = links_[node];
  link.box = box;
  set_box(nodes_[link.parent / lane_count], link.parent % lane_count, box);
}

template <int D>
void DynamicBvh<D>::make_root(std::uint32_t node) {
  root_ = node;
  links_[node].box = inflated(FloatBox<D>{}, endless);
}

template <int D>
std::uint32_t DynamicBvh<D>::new_node(int level) {
  std::uint32_t node = first_free_;
  if (node == none) {
    node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    links_.emplace_back();
    margins_.resize(margins_.size() + lane_count);
  } else {
    first_free_ = links_[node].parent;
  }
  nodes_[node] = empty_node<D>();
  links_[node] = {.box = {}, .level = static_cast<std::uint16_t>(level)};
  return node;
}

template <int D>
void DynamicBvh<D>::free_node(std::uint32_t node) {
  links_[node].parent = first_free_;
  first_free_ = node;
}

template class DynamicBvh<2>;
template class DynamicBvh<3>;

}  // namespace surefoot::detail
