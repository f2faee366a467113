#pragma once

#include <cstddef>
#include <new>

namespace surefoot::detail {

// A list on the stack, for plain data. Unlike an array it does not clear its room.
template <class T, std::size_t Capacity>
class BoundedList {
 public:
  BoundedList() {}

  // False, with nothing changed, if it is full.
  bool add(const T& item) {
    if (full()) return false;
    ::new (&room_.items[size_++]) T(item);
    return true;
  }

  // The last item takes its place.
  void remove(std::size_t index) { room_.items[index] = room_.items[--size_]; }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  const T& operator[](std::size_t index) const { return room_.items[index]; }
  const T* begin() const { return room_.items; }
  const T* end() const { return room_.items + size_; }

 private:
  union Room {
    Room() {}
    T items[Capacity];
  } room_;
  std::size_t size_ = 0;
};

}  // namespace surefoot::detail
