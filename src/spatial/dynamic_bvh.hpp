// The broad phase: an 8-wide BVH over boxes that are added, moved and removed. It is balanced like
// an R-BVH: all items are at one depth, a full node is split in two, and a node with fewer than
// three entries is dissolved and its entries are inserted again.
//
// An item's own box is always tight. The margin for moving (the "fat box") is in its leaf's box, so
// most moves write one lane and nothing else. An item that leaves its leaf's box is reinserted.
// When many items move at once, all boxes are refitted together instead, and the BVH is built anew
// once that has made its leaves too large.
#pragma once

#include <cstdint>

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"
#include "spatial/bvh_view.hpp"
#include "spatial/float_box.hpp"
#include "spatial/morton_groups.hpp"

namespace surefoot::detail {

template <int D>
class DynamicBvh {
 public:
  // Items are small numbers of the caller's choice. Only this call and `begin_moves` allocate.
  void insert(std::uint32_t item, const Box<D>& box);
  void remove(std::uint32_t item);

  // As an assignment, but its cost does not grow with the item numbers that are not in use.
  void copy_from(const DynamicBvh& from);

  // For a short move. `expected_move` is how far the item is likely to go in each of its next
  // moves. Returns whether the item had to be reinserted.
  bool move(std::uint32_t item, const Box<D>& box, double expected_move) {
    const FloatBox<D> tight = round_outward(translated(box, -origin_));
    if (is_staging()) {
      items_[item].min_size = static_cast<float>(longest_side(box) * shrink_threshold);
      staged_[item] = {tight, item | item_bit};
      staged_any_ = true;
      return false;
    }
    const auto [slot, min_size] = items_[item];
    if (longest_side(box) < min_size || !encloses(node_infos_[slot / lane_count].box, tight)) {
      reinsert(item, box, expected_move);
      return true;
    }
    set_box(nodes_[slot / lane_count], slot % lane_count, tight);
    return false;
  }

  // Between these two, the only call may be `move`, about `count` times. If that is a large share
  // of the items, the moves are only staged, and the second call applies them and returns true.
  void begin_moves(std::size_t count);
  bool end_moves();
  // Whether a traversal would miss moves, until `end_moves`.
  bool has_staged_moves() const { return has_large_optimisations && staged_any_; }

  // For a move of any length.
  void reinsert(std::uint32_t item, const Box<D>& box, double expected_move);

  // If all items have drifted far from the BVH's origin, where floats are coarse, rebuilds it
  // around them. Call this after an insertion, a removal or a reinsertion.
  void recenter(FunctionRef<Box<D>(std::uint32_t item)> box_of);

  // Visits each pair of items whose boxes meet, once. `visit` is called from the executor's
  // threads.
  void traverse_pairs(const Executor& executor, PairsVisitor visit) const;

  // As in `view()`, but a lone item is visited without a test: a world of one mesh is common, and
  // the mesh has its own BVH.
  template <class Visit>
  bool traverse(const Box<D>& box, const Visit& visit) const {
    if (size_ > 1) return view().traverse(box, visit);
    return size_ == 0 || visit(lone_item());
  }
  template <class Visit>
  void traverse(const Box<D>& box, Vec<D> direction, double distance, const Visit& visit) const {
    if (size_ > 1) view().traverse(box, direction, distance, visit);
    if (size_ == 1) visit(lone_item());
  }

  // False only if no item's box meets `box`. It reads only the root.
  bool may_meet(const Box<D>& box) const {
    const Box<D> near = translated(box, -origin_);
    for (unsigned lane = 0; size_ != 0 && lane < node_infos_[root_].count; ++lane) {
      if (intersects(widened(box_at(nodes_[root_], lane)), near)) return true;
    }
    return false;
  }

  // Calls `visit(item)`, in no useful order, for the items whose boxes a ray meets. If it passes
  // too many nodes for that to be quick, this visits none and returns false.
  template <class Visit>
  bool traverse_short_ray(const Vec<D>& from, const Vec<D>& direction, double distance,
                          const Visit& visit) const {
    if (size_ == 0) return true;
    ShortRayList list;
    if (!has_large_optimisations ||
        !bvh_kernels<D>().list_along_ray(nodes_.data(), root_,
                                         float_ray(from - origin_, direction, distance), list)) {
      return false;
    }
    for (int i = list.first_item; i < list.end; ++i) visit(list.children[i] & ~item_bit);
    return true;
  }

  // Visits the items whose boxes are within `reach` of `box`, roughly the nearest first. `visit`
  // returns the reach that is still worth searching.
  void traverse_nearest_first(const Box<D>& box, double reach,
                              FunctionRef<double(std::uint32_t item)> visit) const {
    if (size_ != 0) traverse_nearest_first(root_, translated(box, -origin_), reach, visit);
  }

  template <class Visit>
  void each_item(const Visit& visit) const {
    if (size_ != 0) each_item_under(root_, visit);
  }

  bool contains(std::uint32_t item) const {
    return item < items_.size() && items_[item].slot != none;
  }
  std::uint32_t size() const { return size_; }
  // If `size` is 1.
  std::uint32_t lone_item() const { return nodes_[root_].child[0] & ~item_bit; }
  BvhView<D> view() const { return {size_ == 0 ? nullptr : nodes_.data(), root_, origin_}; }

 private:
  using Slot = std::uint32_t;  // A node's index times `lane_count`, plus a lane.

  static constexpr std::uint32_t none = ~0U;

  // An item is reinserted when it has shrunk to this fraction of its size.
  static constexpr double shrink_threshold = 0.4;

  struct ItemInfo {
    Slot slot = none;  // `none` if the item is not in the BVH.
    // An item that shrinks below this size is reinserted, so that its leaf shrinks too. The swept
    // box of a bullet that stops is such an item.
    float min_size = 0;
  };

  // The parts of a node that traversals do not read.
  struct NodeInfo {
    FloatBox<D> box;  // As in its parent's lane. The root's is infinite.
    Slot parent = 0;  // For a free node, the next free one.
    std::uint16_t count = 0;
    std::uint16_t level = 0;  // 0 for a leaf.
    float built_surface = 0;  // Of a leaf's box, before any refit. 0 if it has had none.
  };

  using Entry = BvhEntry<D>;

  bool is_staging() const { return has_large_optimisations && staging_; }
  bool refit_leaves();
  FloatBox<D> refit_above_leaves(std::uint32_t node);
  void rebuild();
  Entry make_node(std::span<const MortonKey> group, int level);

  template <class Visit>
  void each_item_under(std::uint32_t node, const Visit& visit) const {
    for (unsigned lane = 0; lane < node_infos_[node].count; ++lane) {
      const std::uint32_t child = nodes_[node].child[lane];
      (child & item_bit) != 0 ? visit(child & ~item_bit) : each_item_under(child, visit);
    }
  }
  double traverse_nearest_first(std::uint32_t node, const Box<D>& box, double reach,
                                FunctionRef<double(std::uint32_t item)> visit) const;
  void place_item(std::uint32_t item, const Box<D>& box, double expected_move);
  void reinsert_next();
  void attach(const Entry& entry, int level);
  void detach(Slot slot);
  void add_to(std::uint32_t node, const Entry& entry);
  void split(std::uint32_t node, const Entry& extra);
  void shrink(std::uint32_t node);
  void put(Slot slot, const Entry& entry);
  Entry entry_at(Slot slot) const;
  FloatBox<D> measure(std::uint32_t node) const;
  void set_node_box(std::uint32_t node, const FloatBox<D>& box);
  void make_root(std::uint32_t node);
  std::uint32_t new_node(int level);
  void free_node(std::uint32_t node);

  Array<WideNode<D>> nodes_;
  Array<NodeInfo> node_infos_;  // By node.
  Array<float> margins_;        // By slot.
  Array<ItemInfo> items_;       // By item.
  std::uint32_t root_ = none;
  std::uint32_t first_free_ = none;
  std::uint32_t size_ = 0;
  std::uint32_t last_reinserted_ = 0;
  Vec<D> origin_;  // Near the items, where floats are most precise.

  Array<Entry> staged_;  // By item. `child` is 0 unless a move is staged.
  // Scratch space for rebuilding. The items' entries come first, and then those of the new nodes.
  Array<Entry> entries_;
  Array<MortonKey> keys_;
  bool staging_ = false, staged_any_ = false;
};

}  // namespace surefoot::detail
