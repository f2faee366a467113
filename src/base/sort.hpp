#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace surefoot::detail {

// One heap sort for items of any type, which `less` and `swap` find by their indices.
[[gnu::noinline]] inline void heap_sort(std::ptrdiff_t count, void* items,
                                        bool (*less)(void*, std::ptrdiff_t, std::ptrdiff_t),
                                        void (*swap)(void*, std::ptrdiff_t, std::ptrdiff_t)) {
  for (std::ptrdiff_t unsifted = count / 2; count > 1;) {
    if (unsifted > 0) {
      --unsifted;
    } else {
      swap(items, 0, --count);
    }
    for (std::ptrdiff_t parent = unsifted, child = 2 * parent + 1; child < count;
         parent = child, child = 2 * parent + 1) {
      if (child + 1 < count && less(items, child, child + 1)) ++child;
      if (!less(items, parent, child)) break;
      swap(items, parent, child);
    }
  }
}

template <class Iterator, class Less>
void heap_sort(Iterator first, Iterator last, Less less) {
  struct Items {
    Iterator first;
    Less less;
  } all = {first, less};
  heap_sort(
      last - first, &all,
      [](void* items, std::ptrdiff_t a, std::ptrdiff_t b) -> bool {
        auto& those = *static_cast<Items*>(items);
        return those.less(those.first[a], those.first[b]);
      },
      [](void* items, std::ptrdiff_t a, std::ptrdiff_t b) {
        const Iterator start = static_cast<Items*>(items)->first;
        std::iter_swap(start + a, start + b);
      });
}

// `std::sort`, but a heap sort in builds for size, such as WebAssembly's: each use of `std::sort`
// adds kilobytes of code. The order of equal items must not matter.
template <class Iterator, class Less = std::less<>>
void sort_items(Iterator first, Iterator last, Less less = {}) {
#ifdef __OPTIMIZE_SIZE__
  heap_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

}  // namespace surefoot::detail
