// As much of `std::vector` as the core uses, for the WebAssembly package. All element types share
// the code that grows and frees an array, where `std::vector` repeats about 1 KB for each.
#pragma once

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>

namespace surefoot::detail {

class ArrayStorage {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 protected:
  struct Element {
    std::size_t size, alignment;
    // Moves elements to new memory and destroys the old ones. Null if copying the bytes does that.
    void (*relocate)(void* to, void* from, std::size_t count);
  };

  // One constant serves all plain types of a size, so that their code is the same and is merged.
  template <std::size_t Size, std::size_t Alignment>
  static constexpr Element plain = {Size, Alignment, nullptr};

  // Makes room for `count` elements: exactly, or at least doubling if there is too little.
  void reserve_exactly(std::size_t count, const Element& element);
  void grow(std::size_t count, const Element& element);
  void free(const Element& element);
  void swap_storage(ArrayStorage& other);

  void* data_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
};

template <class T>
class CompactArray : public ArrayStorage {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  CompactArray() = default;
  explicit CompactArray(std::size_t count) { resize(count); }
  CompactArray(std::size_t count, const T& value) { resize(count, value); }
  template <class From, class = typename std::iterator_traits<From>::iterator_category>
  CompactArray(From first, From last) {
    assign(first, last);
  }
  CompactArray(std::initializer_list<T> list) { assign(list.begin(), list.end()); }
  CompactArray(const CompactArray& other) : ArrayStorage() { assign(other.begin(), other.end()); }
  CompactArray(CompactArray&& other) noexcept { swap(other); }
  ~CompactArray() {
    clear();
    free(element());
  }

  CompactArray& operator=(const CompactArray& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  CompactArray& operator=(CompactArray&& other) noexcept {
    CompactArray(std::move(other)).swap(*this);
    return *this;
  }
  void swap(CompactArray& other) noexcept { swap_storage(other); }

  T* data() { return static_cast<T*>(data_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  T& front() { return *data(); }
  T& back() { return end()[-1]; }
  const T* data() const { return static_cast<const T*>(data_); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  const T& front() const { return *data(); }
  const T& back() const { return end()[-1]; }

  void reserve(std::size_t count) { reserve_exactly(count, element()); }
  void clear() { truncate(0); }
  void pop_back() { truncate(size_ - 1); }

  // Values are taken as copies, since they may be elements that growing moves.
  void push_back(T value) {
    if (size_ == capacity_) grow(size_ + 1, element());
    ::new (data() + size_++) T(std::move(value));
  }
  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    push_back(T(std::forward<Arguments>(arguments)...));
    return back();
  }

  void resize(std::size_t count) {
    grow(count, element());
    for (std::size_t i = size_; i < count; ++i) ::new (data() + i) T();
    truncate(count);
  }
  void resize(std::size_t count, T value) {  // NOLINT(performance-unnecessary-value-param)
    grow(count, element());
    for (std::size_t i = size_; i < count; ++i) ::new (data() + i) T(value);
    truncate(count);
  }

  void assign(std::size_t count, T value) {
    clear();
    resize(count, std::move(value));
  }
  template <class From, class = typename std::iterator_traits<From>::iterator_category>
  void assign(From first, From last) {
    clear();
    append(first, last);
  }

  T* insert(const T* place, T value) {
    const std::ptrdiff_t at = place - data();
    push_back(std::move(value));
    return rotated(at, size_ - 1);
  }
  template <class From, class = typename std::iterator_traits<From>::iterator_category>
  T* insert(const T* place, From first, From last) {
    const std::ptrdiff_t at = place - data();
    const std::size_t old_size = size_;
    append(first, last);
    return rotated(at, old_size);
  }
  T* insert(const T* place, std::initializer_list<T> list) {
    return insert(place, list.begin(), list.end());
  }

  T* erase(const T* place) { return erase(place, place + 1); }
  T* erase(const T* first, const T* last) {
    T* const gap = data() + (first - data());
    if (first != last) truncate(std::move(gap + (last - first), end(), gap) - data());
    return gap;
  }

  // Call it without `std::`, so that either kind of array is found.
  template <class Test>
  friend void erase_if(CompactArray& array, Test test) {
    array.truncate(std::remove_if(array.begin(), array.end(), test) - array.begin());
  }

  friend bool operator==(const CompactArray& a, const CompactArray& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
  }

 private:
  static void relocate(void* to, void* from, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      ::new (static_cast<T*>(to) + i) T(std::move(static_cast<T*>(from)[i]));
      static_cast<T*>(from)[i].~T();
    }
  }

  static const Element& element() {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return plain<sizeof(T), alignof(T)>;
    } else {
      static constexpr Element own = {sizeof(T), alignof(T), relocate};
      return own;
    }
  }

  // Sets the size, and destroys any elements beyond it.
  void truncate(std::size_t count) {
    for (std::size_t i = count; i < size_; ++i) data()[i].~T();
    size_ = count;
  }

  template <class From>
  void append(From first, From last) {
    const auto count = static_cast<std::size_t>(std::distance(first, last));
    grow(size_ + count, element());
    if constexpr (std::is_trivially_copyable_v<T> && std::is_convertible_v<From, const T*>) {
      if (count != 0) std::memcpy(static_cast<void*>(end()), first, count * sizeof(T));
    } else {
      for (T* to = end(); first != last; ++first) ::new (to++) T(*first);
    }
    size_ += count;
  }

  // Moves the elements from `tail` on to `at`.
  T* rotated(std::ptrdiff_t at, std::size_t tail) {
    if (data() + at != data() + tail) {
      std::reverse(data() + at, data() + tail);
      std::reverse(data() + tail, end());
      std::reverse(data() + at, end());
    }
    return data() + at;
  }
};

}  // namespace surefoot::detail
