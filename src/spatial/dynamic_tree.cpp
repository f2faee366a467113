#include "spatial/dynamic_tree.hpp"

#include <limits>

namespace surefoot::detail {
namespace {

// The fewest entries of a node. It keeps 2^31 items within 20 levels.
constexpr int least_fill = 3;

// A moving item's room: this share of its thinnest side, and this many of its strides.
constexpr float room_per_size = 0.125F;
constexpr float strides_of_room = 4;

// What a node's size counts for beside its growth, when an entry picks a node. Without it one huge
// item, such as the level, would draw in every stray, since its ancestors never need to grow.
constexpr float size_weight = 0.0625F;

constexpr float endless = std::numeric_limits<float>::infinity();

template <int D>
unsigned cheapest_lane(const WideNode<D>& node, unsigned count, const FloatBox<D>& box) {
  unsigned best = 0;
  float least = endless;
  for (unsigned lane = 0; lane < count; ++lane) {
    FloatBox<D> grown = box_at(node, lane);
    const float before = surface(grown);
    grow(grown, box);
    const float cost = surface(grown) * (1 + size_weight) - before;
    if (cost < least) {
      least = cost;
      best = lane;
    }
  }
  return best;
}

// A way to part the entries of a node that overflows.
struct Cut {
  static constexpr int count = lane_count + 1;

  int order[count] = {};
  int left_count = count / 2;
  float cost = endless;
};

template <int D, class Entry>
Cut best_cut_along(const Entry* entries, int axis) {
  const auto key = [&](int i) { return entries[i].box.min[axis] + entries[i].box.max[axis]; };
  Cut cut;
  for (int i = 0; i < Cut::count; ++i) {
    int at = i;
    for (; at > 0 && key(i) < key(cut.order[at - 1]); --at) cut.order[at] = cut.order[at - 1];
    cut.order[at] = i;
  }
  float right_surface[Cut::count];
  FloatBox<D> side = empty_float_box<D>();
  for (int i = Cut::count - 1; i >= least_fill; --i) {
    grow(side, entries[cut.order[i]].box);
    right_surface[i] = surface(side);
  }
  side = empty_float_box<D>();
  for (int left = 1; left <= Cut::count - least_fill; ++left) {
    grow(side, entries[cut.order[left - 1]].box);
    if (left < least_fill || surface(side) + right_surface[left] >= cut.cost) continue;
    cut.cost = surface(side) + right_surface[left];
    cut.left_count = left;
  }
  return cut;
}

}  // namespace

template <int D>
void DynamicTree<D>::insert(std::uint32_t item, const Box<D>& box) {
  if (item >= slots_.size()) slots_.resize(item + 1);
  // Room for the emptiest tree that there can be, so that no move or removal allocates.
  const std::size_t most_nodes = size_ / (least_fill - 1) + 2;
  if (most_nodes > links_.capacity()) {
    nodes_.reserve(most_nodes * 3 / 2);
    links_.reserve(most_nodes * 3 / 2);
    margins_.reserve(links_.capacity() * lane_count);
  }
  if (root_ == none) make_root(new_node(0));
  if (size_++ == 0) origin_ = center(box);
  attach({round_outward(translated(box, -origin_)), item | item_bit}, 0);
}

template <int D>
void DynamicTree<D>::remove(std::uint32_t item) {
  detach(slots_[item]);
  --size_;
}

template <int D>
void DynamicTree<D>::relocate(std::uint32_t item, const FloatBox<D>& box, double stride) {
  float thinnest = endless;
  for (int axis = 0; axis < D; ++axis) thinnest = lower(thinnest, box.max[axis] - box.min[axis]);
  const float margin = thinnest * room_per_size + static_cast<float>(stride) * strides_of_room;
  detach(slots_[item]);
  attach({box, item | item_bit, margin}, 0);
}

template <int D>
void DynamicTree<D>::attach(const Entry& entry, int level) {
  const FloatBox<D> room = inflated(entry.box, entry.margin);
  std::uint32_t node = root_;
  while (links_[node].level > level) {
    node = nodes_[node].child[cheapest_lane(nodes_[node], links_[node].count, room)];
    FloatBox<D> box = links_[node].box;
    if (encloses(box, room)) continue;
    grow(box, room);
    set_node_box(node, box);
  }
  add_to(node, entry);
}

template <int D>
void DynamicTree<D>::add_to(std::uint32_t node, const Entry& entry) {
  if (links_[node].count == lane_count) {
    split(node, entry);
  } else {
    put(node * lane_count + links_[node].count++, entry);
  }
}

template <int D>
void DynamicTree<D>::split(std::uint32_t node, const Entry& extra) {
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
void DynamicTree<D>::detach(Slot slot) {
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
void DynamicTree<D>::shrink(std::uint32_t node) {
  for (; node != root_; node = links_[node].parent / lane_count) {
    const FloatBox<D> needed = measure(node);
    if (encloses(needed, links_[node].box)) return;
    set_node_box(node, common_part(needed, links_[node].box));
  }
}

template <int D>
void DynamicTree<D>::put(Slot slot, const Entry& entry) {
  set_lane(nodes_[slot / lane_count], static_cast<int>(slot % lane_count), entry.box, entry.child);
  margins_[slot] = entry.margin;
  if ((entry.child & item_bit) != 0) {
    slots_[entry.child & ~item_bit] = slot;
  } else {
    links_[entry.child].parent = slot;
    links_[entry.child].box = entry.box;
  }
}

template <int D>
typename DynamicTree<D>::Entry DynamicTree<D>::entry_at(Slot slot) const {
  const WideNode<D>& node = nodes_[slot / lane_count];
  return {box_at(node, slot % lane_count), node.child[slot % lane_count], margins_[slot]};
}

template <int D>
FloatBox<D> DynamicTree<D>::measure(std::uint32_t node) const {
  FloatBox<D> box = empty_float_box<D>();
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    grow(box, inflated(box_at(nodes_[node], lane), margins_[node * lane_count + lane]));
  }
  return box;
}

template <int D>
void DynamicTree<D>::set_node_box(std::uint32_t node, const FloatBox<D>& box) {
  Link& link = links_[node];
  link.box = box;
  set_box(nodes_[link.parent / lane_count], link.parent % lane_count, box);
}

template <int D>
void DynamicTree<D>::make_root(std::uint32_t node) {
  root_ = node;
  links_[node].box = inflated(FloatBox<D>{}, endless);
}

template <int D>
std::uint32_t DynamicTree<D>::new_node(int level) {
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
void DynamicTree<D>::free_node(std::uint32_t node) {
  links_[node].parent = first_free_;
  first_free_ = node;
}

template class DynamicTree<2>;
template class DynamicTree<3>;

}  // namespace surefoot::detail
