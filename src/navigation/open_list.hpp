// The priority queue of a search over a navigation mesh.
#pragma once

#include <cstdint>

#include "base/bit_cast.hpp"
#include "base/memory.hpp"

namespace surefoot::detail::nav {

// A binary heap of numbers by their keys, which must not be negative. A key is rounded down to 21
// bits and packed with its number, so that one comparison of integers also breaks ties.
class OpenList {
 public:
  using Item = std::uint64_t;
  static constexpr Item no_item = ~Item{0};

  static Item item(double key, std::uint32_t number) {
    return bit_cast<Item>(key) >> 32 << 32 | number;
  }
  static double key_of(Item item) { return bit_cast<double>(item >> 32 << 32); }
  static std::uint32_t number_of(Item item) { return static_cast<std::uint32_t>(item); }

  void reserve(std::size_t count) { heap_.reserve(count); }
  void clear() {
    heap_.clear();
    held_ = no_item;
  }

  void push(Item item) {
    const Item later = item < held_ ? held_ : item;
    held_ = item < held_ ? item : held_;
    if (later == no_item) return;
    heap_.push_back(later);
    lift(heap_.size() - 1, later);
  }

  // Takes out the least, or returns `no_item`.
  Item pop() {
    const Item held = held_;
    held_ = no_item;
    if (heap_.empty() || held < heap_[0]) return held;
    const Item top = heap_[0], filler = held != no_item ? held : heap_.back();
    if (held == no_item) heap_.pop_back();
    if (heap_.empty()) return top;
    // The hole sinks all the way, which takes no branch that is hard to predict.
    std::size_t hole = 0;
    for (std::size_t child = 1; child + 1 < heap_.size(); child = 2 * hole + 1) {
      child += heap_[child + 1] < heap_[child] ? 1 : 0;
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (2 * hole + 2 == heap_.size()) {
      heap_[hole] = heap_.back();
      hole = heap_.size() - 1;
    }
    lift(hole, filler);
    return top;
  }

 private:
  void lift(std::size_t hole, Item item) {
    for (; hole > 0 && item < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = item;
  }

  Array<Item> heap_;
  // The least since the last pop stays out of the heap, as A* often takes it next.
  Item held_ = no_item;
};

}  // namespace surefoot::detail::nav
