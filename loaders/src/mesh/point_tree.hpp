// A k-d tree that finds which of a polygon's corners lie near a triangle.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "io/bounds.hpp"

namespace surefoot::loaders {

class PointTree {
 public:
  struct Item {
    Vec2 point;
    std::uint32_t id;
  };

  void clear() { items_.clear(); }
  void add(Vec2 point, std::uint32_t id) { items_.push_back({point, id}); }

  // Call after the last `add`.
  void build() { build(0, items_); }

  // Whether `accept` is true for any item. A subtree is skipped if `may_hold` is false for its box.
  template <class MayHold, class Accept>
  bool any(MayHold may_hold, Accept accept) const {
    return any(0, items_, may_hold, accept);
  }

 private:
  static constexpr std::size_t leaf_size = 8;

  void build(std::size_t node, std::span<Item> items) {
    if (items.size() <= leaf_size) return;
    Box2 box = {items[0].point, items[0].point};
    for (const Item& item : items) box = io::merged(box, {item.point, item.point});
    if (boxes_.size() <= node) boxes_.resize(node + 1);
    boxes_[node] = box;

    const int axis = box.max.x - box.min.x > box.max.y - box.min.y ? 0 : 1;
    const std::size_t half = items.size() / 2;
    std::nth_element(items.data(), items.data() + half, items.data() + items.size(),
                     [axis](const Item& a, const Item& b) {
                       return std::pair(a.point[axis], a.id) < std::pair(b.point[axis], b.id);
                     });
    build(2 * node + 1, items.first(half));
    build(2 * node + 2, items.subspan(half));
  }

  template <class MayHold, class Accept>
  bool any(std::size_t node, std::span<const Item> items, MayHold& may_hold, Accept& accept) const {
    if (items.size() <= leaf_size) return std::any_of(items.begin(), items.end(), accept);
    const std::size_t half = items.size() / 2;
    return may_hold(boxes_[node]) && (any(2 * node + 1, items.first(half), may_hold, accept) ||
                                      any(2 * node + 2, items.subspan(half), may_hold, accept));
  }

  std::vector<Item> items_;
  std::vector<Box2> boxes_;  // Of inner nodes; node n has the children 2n + 1 and 2n + 2.
};

}  // namespace surefoot::loaders
