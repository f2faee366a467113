#pragma once

#include <algorithm>
#include <functional>

namespace surefoot::detail {

// `std::sort`, but a heap sort in builds for size, such as WebAssembly's: each use of `std::sort`
// adds kilobytes of code. The order of equal items must not matter.
template <class Iterator, class Less = std::less<>>
void sort_items(Iterator first, Iterator last, Less less = {}) {
#ifdef __OPTIMIZE_SIZE__
  std::make_heap(first, last, less);
  std::sort_heap(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

}  // namespace surefoot::detail
