// An 8-wide tree over boxes that never move. As a rule each item has its own lane, so a walk tests
// every item's box on the vector path before anyone reads the item.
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
  // Is also told the origin that the tree's view will have. Returns a number below 2^31.
  using Group = FunctionRef<std::uint32_t(std::span<const std::uint32_t> items, Vec<D> origin)>;

  StaticBvh() = default;
  // Over the items from 0 to `count`, which is below 2^29.
  StaticBvh(std::uint32_t count, BoundsOf bounds_of) { build(count, bounds_of, nullptr); }
  // The same, but up to eight items share a lane, and walks visit what `group` returned for them.
  StaticBvh(std::uint32_t count, BoundsOf bounds_of, Group group) {
    build(count, bounds_of, &group);
  }
  // From nodes that are known to be sound, the root first.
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
  Vec<D> origin_;  // Amid the items, where floats have the most digits.
};

}  // namespace surefoot::detail
