#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>

#include <surefoot/result.hpp>

namespace surefoot::detail {

// A list of fixed capacity, for the stack. Its unused storage is not initialized.
template <class T, std::size_t Capacity>
class BoundedList {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  BoundedList() {}  // Not "= default", which would let `{}` zero the storage.

  // Returns false, and adds nothing, if the list is full.
  bool add(const T& item) {
    if (full()) return false;
    ::new (static_cast<void*>(&storage_.items[size_++])) T(item);
    return true;
  }

  // For a list that is known to have room.
  void push_back(const T& item) {
    if (!add(item)) fatal("a bounded list overflowed");
  }

  // Moves the last item into the gap.
  void remove(std::size_t index) { storage_.items[index] = storage_.items[--size_]; }

  // The others keep their order.
  void erase(std::size_t index) {
    for (--size_; index < size_; ++index) storage_.items[index] = storage_.items[index + 1];
  }

  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }

  T& operator[](std::size_t index) { return storage_.items[index]; }
  const T& operator[](std::size_t index) const { return storage_.items[index]; }
  const T* begin() const { return storage_.items; }
  const T* end() const { return storage_.items + size_; }
  std::span<const T> span() const { return {begin(), size_}; }

 private:
  union Storage {
    Storage() {}
    T items[Capacity];
  } storage_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
