// An array that knows which of its pages differ from those of a copy, so that saving and restoring
// it costs in proportion to what has changed.
#pragma once

#include <cstdint>
#include <cstring>

#include "base/function_ref.hpp"
#include "base/memory.hpp"

namespace surefoot::detail {

// A version for each page of an array. Versions are unique in the process and are copied with the
// elements, so equal versions mean equal pages.
class PageVersions {
 public:
  static constexpr std::size_t page_size = 64;

  // Notes a change to the element at `index`.
  void touch(std::size_t index) {
    if (++last_ % versions_per_block == 0) take_block();
    versions_[index / page_size] = last_;
  }

  // Calls `visit(index)`, in order, for at least the elements that `other` lacks or has otherwise.
  // `visit` may change those elements of `other`.
  void visit_differences(const PageVersions& other, FunctionRef<void(std::uint32_t)> visit) const;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 protected:
  using PageVisitor = FunctionRef<void(std::size_t first, std::size_t end)>;

  void set_size(std::size_t size);
  // Takes the size and the versions of `from`. `copy` must copy those elements.
  void copy_pages(const PageVersions& from, PageVisitor copy);

 private:
  // A stamp costs an atomic operation, so each gives a block of versions.
  static constexpr std::uint64_t versions_per_block = 1 << 16;

  void take_block();
  std::size_t next_difference(const PageVersions& other, std::size_t page) const;

  Array<std::uint64_t> versions_;
  std::size_t size_ = 0;
  std::uint64_t last_ = versions_per_block - 1;
};

// `T` is trivially copyable.
template <class T>
class VersionedArray : public PageVersions {
 public:
  VersionedArray() = default;
  // Two arrays must not share a block of versions. Use `copy_from`.
  VersionedArray(const VersionedArray&) = delete;
  VersionedArray& operator=(const VersionedArray&) = delete;

  const T& operator[](std::size_t index) const { return elements_[index]; }
  const T* begin() const { return elements_.data(); }
  const T* end() const { return begin() + size(); }

  // The reference is for a change that is made before the next copy.
  T& edit(std::size_t index) {
    touch(index);
    return elements_[index];
  }

  void resize(std::size_t size) {
    elements_.resize(size);
    set_size(size);
  }

  void copy_from(const VersionedArray& from) {
    elements_.resize(from.size());
    copy_pages(from, [&](std::size_t first, std::size_t end) {
      std::memcpy(&elements_[first], &from[first], (end - first) * sizeof(T));
    });
  }

 private:
  Array<T> elements_;
};

}  // namespace surefoot::detail
