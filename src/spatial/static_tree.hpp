// An 8-wide tree over boxes that never move. Each item has a lane of its own, so a walk tests
// every item's box on the vector path before anyone reads the item.
#pragma once

#include <cstdint>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "spatial/tree_view.hpp"

namespace surefoot::detail {

template <int D>
class StaticTree {
 public:
  StaticTree() = default;
  // Over the items from 0 to `count`, which is below 2^31.
  StaticTree(std::uint32_t count, FunctionRef<Box<D>(std::uint32_t item)> bounds_of);

  TreeView<D> view() const { return {nodes_.empty() ? nullptr : nodes_.data(), 0, origin_}; }

  // Exact. All zero if there are no items.
  const Box<D>& bounds() const { return bounds_; }

 private:
  Array<WideNode<D>> nodes_;
  Box<D> bounds_;
  Vec<D> origin_;  // Amid the items, where floats have the most digits.
};

}  // namespace surefoot::detail
