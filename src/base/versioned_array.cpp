#include "base/versioned_array.hpp"

#include <algorithm>

#include "base/stamp.hpp"

namespace surefoot::detail {

void PageVersions::visit_differences(const PageVersions& other,
                                     FunctionRef<void(std::uint32_t)> visit) const {
  for (std::size_t page = 0; (page = next_difference(other, page)) < versions_.size(); ++page) {
    const std::size_t end = std::min(size_, (page + 1) * page_size);
    for (std::size_t i = page * page_size; i < end; ++i) visit(static_cast<std::uint32_t>(i));
  }
}

void PageVersions::set_size(std::size_t size) {
  if (size == size_) return;
  versions_.resize((size + page_size - 1) / page_size);
  for (std::size_t page = std::min(size, size_) / page_size; page < versions_.size(); ++page) {
    touch(page * page_size);
  }
  size_ = size;
}

void PageVersions::copy_pages(const PageVersions& from, PageVisitor copy) {
  size_ = from.size_;
  versions_.resize(from.versions_.size());  // No page has version 0.
  for (std::size_t page = 0; (page = from.next_difference(*this, page)) < versions_.size();
       ++page) {
    copy(page * page_size, std::min(size_, (page + 1) * page_size));
    versions_[page] = from.versions_[page];
  }
}

void PageVersions::take_block() { last_ = new_stamp() * versions_per_block; }

// The first such page from `page` on, or one past the last.
std::size_t PageVersions::next_difference(const PageVersions& other, std::size_t page) const {
  const std::size_t common = std::min(versions_.size(), other.versions_.size());
  constexpr std::size_t run = 64;  // `memcmp` skips equal pages faster than a loop.
  while (page < common) {
    if (page % run == 0 && page + run <= common &&
        std::memcmp(&versions_[page], &other.versions_[page], run * sizeof versions_[0]) == 0) {
      page += run;
    } else if (versions_[page] == other.versions_[page]) {
      ++page;
    } else {
      break;
    }
  }
  return page;
}

}  // namespace surefoot::detail
