// An array of large items that grows a block at a time. One allocation would be copied whole when
// it doubles, which takes longer than all the pathfinding of a step may.
#pragma once

#include "base/memory.hpp"

namespace surefoot::detail {

template <class T>
class BlockArray {
 public:
  std::size_t size() const { return size_; }
  T& operator[](std::size_t i) { return blocks_[i / block_size][i % block_size]; }
  const T& operator[](std::size_t i) const { return blocks_[i / block_size][i % block_size]; }

  // It may move the other items of the last block.
  T& emplace_back() {
    if (size_ == blocks_.size() * block_size) blocks_.emplace_back();
    return blocks_[size_++ / block_size].emplace_back();
  }
  // Keeps the memory.
  void clear() {
    for (Array<T>& block : blocks_) block.clear();
    size_ = 0;
  }

 private:
  static constexpr std::size_t block_size = 32;

  Array<Array<T>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
