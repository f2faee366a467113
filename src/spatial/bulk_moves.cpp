// The part of `DynamicBvh` that moves many items at once: it refits all boxes in one pass, and
// builds the BVH anew once that has made its leaves too large.
#include <algorithm>
#include <utility>

#include "base/prefetch.hpp"
#include "spatial/dynamic_bvh.hpp"
#include "spatial/insertion_heuristics.hpp"

namespace surefoot::detail {
namespace {

// Refitting costs less than single moves if at least one item in this many moves. A BVH that fits
// in the cache gains nothing.
constexpr std::size_t items_per_move_to_refit = 4;
constexpr std::size_t min_moves_to_refit = 2048;

// The BVH is built anew when refits have multiplied its leaves' surfaces by this much, on average.
constexpr float max_leaf_growth = 1.15F;

}  // namespace

template <int D>
void DynamicBvh<D>::begin_moves(std::size_t count) {
  staging_ = std::min<std::size_t>(count, size_) >= min_moves_to_refit &&
             count * items_per_move_to_refit >= size_;
  if (!is_staging()) return;
  staged_.resize(items_.size());
  entries_.resize(size_ + node_infos_.capacity());
  keys_.resize(2 * std::size_t{size_});
}

template <int D>
bool DynamicBvh<D>::end_moves() {
  staging_ = false;
  if (!has_staged_moves()) return false;
  staged_any_ = false;
  if (refit_leaves()) {
    refit_above_leaves(root_);
  } else {
    rebuild();
  }
  return true;
}

// Applies the staged moves, and makes each leaf's own box tight. Returns whether the leaves are
// still small enough.
template <int D>
bool DynamicBvh<D>::refit_leaves() {
  constexpr std::size_t lead = 6;
  double growth = 0;
  std::uint32_t leaf_count = 0;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    if (index + lead < nodes_.size() && node_infos_[index + lead].level == 0) {
      for (const std::uint32_t child : nodes_[index + lead].child) {
        prefetch(&staged_[child & ~item_bit], 1);
      }
    }
    NodeInfo& info = node_infos_[index];
    if (info.level != 0 || info.count == 0) continue;
    WideNode<D>& leaf = nodes_[index];
    for (unsigned lane = 0; lane < info.count; ++lane) {
      Entry& entry = staged_[leaf.child[lane] & ~item_bit];
      if (std::exchange(entry.child, 0) != 0) set_box(leaf, lane, entry.box);
    }
    if (info.built_surface == 0) info.built_surface = surface(info.box);
    info.box = box_around(leaf);
    growth += surface(info.box) / higher(info.built_surface, 1e-30F);
    ++leaf_count;
  }
  return growth <= max_leaf_growth * static_cast<double>(leaf_count);
}

// Returns the node's box.
template <int D>
FloatBox<D> DynamicBvh<D>::refit_above_leaves(std::uint32_t node) {
  const NodeInfo& info = node_infos_[node];
  for (unsigned lane = 0; lane < info.count; ++lane) {
    const std::uint32_t child = nodes_[node].child[lane];
    if (info.level > 1) node_infos_[child].box = refit_above_leaves(child);
    set_box(nodes_[node], lane, node_infos_[child].box);
  }
  return box_around(nodes_[node]);
}

// Groups the items into leaves, those into their parents, and so on. No item gets a margin.
template <int D>
void DynamicBvh<D>::rebuild() {
  std::uint32_t count = 0;
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    if (node_infos_[node].level != 0) continue;
    for (unsigned lane = 0; lane < node_infos_[node].count; ++lane, ++count) {
      entries_[count] = {box_at(nodes_[node], lane), nodes_[node].child[lane]};
      keys_[count].entry = count;
    }
  }
  nodes_.clear();
  node_infos_.clear();
  first_free_ = none;
  for (int level = 0; count > 1; ++level) {
    const std::size_t first = size_ + nodes_.size();
    std::uint32_t made = 0;
    group_by_morton_code<D>(entries_.data(), {keys_.data(), count}, &keys_[count],
                            [&](std::span<const MortonKey> group) {
                              entries_[first + made++] = make_node(group, level);
                            });
    for (count = 0; count < made; ++count) {
      keys_[count].entry = static_cast<std::uint32_t>(first + count);
    }
  }
  margins_.assign(nodes_.size() * lane_count, 0);
  make_root(static_cast<std::uint32_t>(nodes_.size() - 1));
}

// Appends a node, and returns its entry for its parent.
template <int D>
BvhEntry<D> DynamicBvh<D>::make_node(std::span<const MortonKey> group, int level) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  WideNode<D>& node = nodes_.emplace_back(empty_node<D>());
  for (std::uint32_t lane = 0; lane < group.size(); ++lane) {
    const Entry& entry = entries_[group[lane].entry];
    set_lane(node, static_cast<int>(lane), entry.box, entry.child);
    Slot& slot =
        level == 0 ? items_[entry.child & ~item_bit].slot : node_infos_[entry.child].parent;
    slot = index * lane_count + lane;
  }
  const FloatBox<D> box = box_around(node);
  node_infos_.push_back(
      {box, 0, static_cast<std::uint16_t>(group.size()), static_cast<std::uint16_t>(level)});
  return {box, index};
}

template void DynamicBvh<2>::begin_moves(std::size_t);
template void DynamicBvh<3>::begin_moves(std::size_t);
template bool DynamicBvh<2>::end_moves();
template bool DynamicBvh<3>::end_moves();

}  // namespace surefoot::detail
