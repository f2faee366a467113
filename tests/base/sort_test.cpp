// The sort of builds for size, against the standard library's.
#include "base/sort.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace surefoot::test {
namespace {

TEST(HeapSort, SortsAsTheStandardLibraryDoes) {
  Random random(1);
  for (int count = 0; count < 70; ++count) {
    std::vector<int> items(count);
    for (int& item : items) item = static_cast<int>(random.between(0, 40));
    std::vector<int> expected = items;
    std::sort(expected.begin(), expected.end(), std::greater<>());
    detail::heap_sort(items.begin(), items.end(), std::greater<>());
    EXPECT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace surefoot::test
