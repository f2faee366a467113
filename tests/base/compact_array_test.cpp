// The WebAssembly package's array must do what `std::vector` does in every other build.
#include "base/compact_array.hpp"

#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace surefoot::test {
namespace {

using detail::CompactArray;

// One random change. It often passes an array one of its own elements.
template <class List, class T>
void change(List& list, const T& fresh, Random random) {
  const std::size_t count = random.below(40), at = random.below(list.size() + 1);
  const T& value = at < list.size() && random.chance(0.5) ? list[at] : fresh;
  const List other(count % 5, fresh);
  switch (random.below(16)) {
    case 0:
      list.resize(count);
      break;
    case 1:
      list.resize(count, value);
      break;
    case 2:
      list.assign(count, fresh);
      break;
    case 3:
      list.reserve(count);
      break;
    case 4:
      list.insert(list.begin() + at, value);
      break;
    case 5:
      list.insert(list.begin() + at, other.begin(), other.end());
      break;
    case 6:
      list.insert(list.begin() + at, {fresh, T()});
      break;
    case 7:
      list.erase(list.begin() + at / 2, list.begin() + at);
      break;
    case 8:
      erase_if(list, [&](const T& element) { return element == fresh; });
      break;
    case 9:
      list = other;
      break;
    case 10:
      list = List(list);
      break;
    case 11:
      list.emplace_back();
      break;
    default:
      list.push_back(value);
  }
}

template <class Make>
void expect_alike(const Make& make) {
  using T = decltype(make(0));
  CompactArray<T> compact;
  std::vector<T> plain;
  for (std::uint32_t seed = 0; seed < 5000; ++seed) {
    change(compact, make(seed % 7), Random(seed));
    change(plain, make(seed % 7), Random(seed));
    ASSERT_EQ(std::vector<T>(compact.begin(), compact.end()), plain) << "seed " << seed;
  }
}

TEST(CompactArray, ChangesAsAVectorDoes) {
  expect_alike([](std::uint32_t i) { return i; });
  // A short string points into itself, so its bytes cannot be copied.
  expect_alike([](std::uint32_t i) { return std::string(std::size_t{5} * i, 'a'); });
}

TEST(CompactArray, DestroysEachElementOnce) {
  const auto shared = std::make_shared<int>();
  expect_alike([&](std::uint32_t i) { return i == 0 ? nullptr : shared; });
  EXPECT_EQ(shared.use_count(), 1);
}

}  // namespace
}  // namespace surefoot::test
