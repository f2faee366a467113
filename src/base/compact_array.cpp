#include "base/compact_array.hpp"

#include <cstdint>

#include "base/memory.hpp"

namespace surefoot::detail {

void ArrayStorage::reserve_exactly(std::size_t count, const Element& element) {
  if (count <= capacity_) return;
  // A size that overflows becomes one that cannot be allocated.
  const std::size_t bytes = count > SIZE_MAX / element.size ? SIZE_MAX / 2 : count * element.size;
  void* const moved = allocate(bytes, element.alignment);
  if (element.relocate != nullptr) {
    element.relocate(moved, data_, size_);
  } else if (size_ != 0) {
    std::memcpy(moved, data_, size_ * element.size);
  }
  free(element);
  data_ = moved;
  capacity_ = count;
}

void ArrayStorage::grow(std::size_t count, const Element& element) {
  if (count > capacity_) reserve_exactly(std::max(count, 2 * capacity_), element);
}

void ArrayStorage::free(const Element& element) {
  if (data_ != nullptr) release(data_, capacity_ * element.size, element.alignment);
}

void ArrayStorage::swap_storage(ArrayStorage& other) { std::swap(*this, other); }

}  // namespace surefoot::detail
