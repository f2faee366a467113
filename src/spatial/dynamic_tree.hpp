// An 8-wide tree over boxes that come, move and go. It is balanced like a B-tree: all items are
// at one depth, and every node but the root holds at least three entries.
//
// An item's own lane is always tight. The room to move is in its leaf's box, so most moves write
// one lane and nothing else. An item that leaves its leaf's box is inserted afresh.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "spatial/float_box.hpp"
#include "spatial/tree_view.hpp"

namespace surefoot::detail {

template <int D>
class DynamicTree {
 public:
  // Items are small numbers of the caller's choice. Only this call allocates.
  void insert(std::uint32_t item, const Box<D>& box);
  void remove(std::uint32_t item);

  // `stride` is how far the item is expected to go in each of its next moves.
  void move(std::uint32_t item, const Box<D>& box, double stride) {
    const FloatBox<D> tight = round_outward(translated(box, -origin_));
    const Slot slot = slots_[item];
    if (encloses(links_[slot / lane_count].box, tight)) {
      set_box(nodes_[slot / lane_count], slot % lane_count, tight);
    } else {
      relocate(item, tight, stride);
    }
  }

  std::uint32_t size() const { return size_; }
  // Some item of a tree that holds at most two.
  std::uint32_t first_item() const { return nodes_[root_].child[0] & ~item_bit; }
  TreeView<D> view() const { return {size_ == 0 ? nullptr : nodes_.data(), root_, origin_}; }

 private:
  using Slot = std::uint32_t;  // A node's index times `lane_count`, plus a lane.

  // What walks do not need of a node.
  struct Link {
    FloatBox<D> box;  // As in its parent's lane. The root's is endless.
    Slot parent = 0;  // For a free node, the next free one.
    std::uint16_t count = 0;
    std::uint16_t level = 0;  // 0 for a leaf.
  };

  struct Entry {
    FloatBox<D> box;
    std::uint32_t child = 0;
    float margin = 0;  // The room that an item wants around it. 0 for a node.
  };

  void relocate(std::uint32_t item, const FloatBox<D>& box, double stride);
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

  static constexpr std::uint32_t none = ~0U;

  Array<WideNode<D>> nodes_;
  Array<Link> links_;     // By node.
  Array<float> margins_;  // By slot.
  Array<Slot> slots_;     // By item.
  std::uint32_t root_ = none;
  std::uint32_t first_free_ = none;
  std::uint32_t size_ = 0;
  Vec<D> origin_;  // Near the items, where floats have the most digits.
};

}  // namespace surefoot::detail
