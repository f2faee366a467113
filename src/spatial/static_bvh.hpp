// An 8-wide BVH (bounding volume hierarchy) over boxes that never move. As a rule each item has its
// own lane, so a traversal tests the item's box with SIMD before anyone reads the item.
#pragma once

#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "spatial/bvh_view.hpp"

namespace surefoot::detail {

template <int D>
class StaticBvh {
 public:
  using BoundsOf = FunctionRef<Box<D>(std::uint32_t item)>;
  // Makes a leaf of some items, and returns its number, below 2^31. `origin` is that of the BVH's
  // view.
  using Group = FunctionRef<std::uint32_t(std::span<const std::uint32_t> items, Vec<D> origin)>;

  StaticBvh() = default;
  // Over the items from 0 to `count`, which is below 2^29.
  StaticBvh(std::uint32_t count, BoundsOf bounds_of) { build(count, bounds_of, nullptr); }
  // The same, but up to eight items share a lane, and traversals visit what `group` returned for
  // them.
  StaticBvh(std::uint32_t count, BoundsOf bounds_of, Group group) {
    build(count, bounds_of, &group);
  }
  // From nodes that are known to be valid, the root first.
  StaticBvh(Array<WideNode<D>> nodes, const Box<D>& bounds, Vec<D> origin)
      : nodes_(std::move(nodes)), bounds_(translated(bounds, Vec<D>{})), origin_(origin) {}

  std::size_t node_count() const { return nodes_.size(); }
  BvhView<D> view() const { return {nodes_.empty() ? nullptr : nodes_.data(), 0, origin_}; }

  // Exact. All zero if there are no items.
  const Box<D>& bounds() const { return bounds_; }

 private:
  void build(std::uint32_t count, BoundsOf bounds_of, const Group* group);

  Array<WideNode<D>> nodes_;
  Box<D> bounds_;
  Vec<D> origin_;  // Amid the items, where floats are most precise.
};

}  // namespace surefoot::detail
