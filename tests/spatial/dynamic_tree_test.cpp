#include "spatial/dynamic_tree.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "support/each_simd.hpp"
#include "support/random.hpp"

namespace surefoot::detail {
namespace {

template <int D>
void check_under_churn(double scale, Vec<D> place) {
  test::Random random(11);
  const auto some_box = [&](double size) {
    const Vec<D> corner = place + random.point<D>(10) * scale;
    return Box<D>{corner, corner + abs(random.point<D>(size * scale))};
  };
  DynamicTree<D> tree;
  std::vector<std::optional<Box<D>>> boxes(1500);
  for (int round = 0; round < 60; ++round) {
    // The tree fills up, and then drains to nothing, twice.
    const bool filling = round % 30 < 20;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      std::optional<Box<D>>& box = boxes[i];
      if (!box) {
        if (filling && random.chance(0.2)) {
          tree.insert(i, *(box = some_box(random.chance(0.02) ? 20 : 1)));
        }
      } else if (random.chance(filling ? 0.05 : 0.6)) {
        tree.remove(i);
        box.reset();
      } else {
        box = random.chance(0.05) ? some_box(1) : translated(*box, random.point<D>(0.2 * scale));
        tree.move(i, *box, 0.2 * scale);
      }
    }
    for (int query = 0; query < 10; ++query) {
      const Box<D> probe = some_box(8);
      std::vector<int> seen(boxes.size());
      tree.view().walk(probe, [&](std::uint32_t i) { return ++seen[i] > 0; });
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        ASSERT_GE(seen[i], boxes[i] && intersects(probe, *boxes[i]));
        ASSERT_LE(seen[i], boxes[i] && intersects(probe, inflated(*boxes[i], 1e-4 * scale)));
      }
    }
  }
}

TEST(DynamicTree, FindsWhatBruteForceFindsUnderChurn) {
  test::for_each_simd([] {
    check_under_churn<2>(1, {});
    check_under_churn<3>(1e-3, {1e6, -1e6, 3});
    check_under_churn<3>(1e4, {});
  });
}

}  // namespace
}  // namespace surefoot::detail
