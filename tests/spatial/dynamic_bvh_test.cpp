#include "spatial/dynamic_bvh.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "spatial/static_bvh.hpp"
#include "support/each_simd.hpp"
#include "support/random.hpp"

namespace surefoot::detail {
namespace {

template <int D>
void check_traversal(const DynamicBvh<D>& bvh, const std::vector<std::optional<Box<D>>>& boxes,
                     const Box<D>& probe, double slack) {
  std::vector<int> seen(boxes.size());
  bvh.view().traverse(probe, [&](std::uint32_t i) { return ++seen[i] > 0; });
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    ASSERT_GE(seen[i], boxes[i] && intersects(probe, *boxes[i]));
    ASSERT_LE(seen[i], boxes[i] && intersects(probe, inflated(*boxes[i], slack)));
  }
}

template <int D>
void check_under_churn(double scale, Vec<D> place) {
  test::Random random(11);
  const auto some_box = [&](double size) {
    const Vec<D> corner = place + random.point<D>(10) * scale;
    return Box<D>{corner, corner + abs(random.point<D>(size * scale))};
  };
  DynamicBvh<D> bvh;
  std::vector<std::optional<Box<D>>> boxes(1500);
  for (int round = 0; round < 60; ++round) {
    // The BVH fills up, and then drains to nothing, twice.
    const bool filling = round % 30 < 20;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      std::optional<Box<D>>& box = boxes[i];
      if (!box) {
        if (filling && random.chance(0.2)) {
          bvh.insert(i, *(box = some_box(random.chance(0.02) ? 20 : 1)));
        }
      } else if (random.chance(filling ? 0.05 : 0.6)) {
        bvh.remove(i);
        box.reset();
      } else {
        box = random.chance(0.05) ? some_box(1) : translated(*box, random.point<D>(0.2 * scale));
        bvh.move(i, *box, 0.2 * scale);
      }
    }
    for (int query = 0; query < 10; ++query) {
      ASSERT_NO_FATAL_FAILURE(check_traversal(bvh, boxes, some_box(8), 1e-4 * scale));
    }
  }
}

TEST(DynamicBvh, FindsWhatBruteForceFindsUnderChurn) {
  test::for_each_simd([] {
    check_under_churn<2>(1, {});
    check_under_churn<3>(1e-3, {1e6, -1e6, 3});
    check_under_churn<3>(1e4, {});
  });
}

int nodes_read(const BvhView<3>& bvh, std::uint32_t node, const Box3& box) {
  int count = 1;
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    const std::uint32_t child = bvh.nodes[node].child[lane];
    const Box3 reach = translated(widened(box_at(bvh.nodes[node], lane)), bvh.origin);
    if ((child & item_bit) == 0 && intersects(reach, box)) count += nodes_read(bvh, child, box);
  }
  return count;
}

// The nodes that it takes to look up each box, over what a BVH that was built for them takes.
double cost_over_built(const DynamicBvh<3>& bvh, const std::vector<Box3>& boxes) {
  const StaticBvh<3> built(static_cast<std::uint32_t>(boxes.size()),
                           [&](std::uint32_t i) { return boxes[i]; });
  double ours = 0;
  double best = 0;
  for (const Box3& box : boxes) {
    ours += nodes_read(bvh.view(), bvh.view().root, box);
    best += nodes_read(built.view(), built.view().root, box);
  }
  return ours / best;
}

std::vector<Box3> scattered(test::Random& random, std::size_t count) {
  std::vector<Box3> boxes(count);
  for (Box3& box : boxes) box = Box3::from_center(random.point<3>(20), {1, 1, 1});
  return boxes;
}

DynamicBvh<3> bvh_of(const std::vector<Box3>& boxes) {
  DynamicBvh<3> bvh;
  for (std::uint32_t i = 0; i < boxes.size(); ++i) bvh.insert(i, boxes[i]);
  return bvh;
}

constexpr double good_enough = 2;

TEST(DynamicBvh, IsGoodInAnyOrderOfInsertionAndBesideAHugeItem) {
  test::Random random(1);
  std::vector<Box3> boxes = scattered(random, 8000);
  EXPECT_LT(cost_over_built(bvh_of(boxes), boxes), good_enough);
  std::sort(boxes.begin(), boxes.end(), [](auto& a, auto& b) { return a.min.x < b.min.x; });
  EXPECT_LT(cost_over_built(bvh_of(boxes), boxes), good_enough);
  boxes[0] = inflated(Box3{}, 100);
  EXPECT_LT(cost_over_built(bvh_of(boxes), boxes), good_enough);
}

TEST(DynamicBvh, StaysGoodAsItsItemsMixAndTravelFar) {
  test::Random random(2);
  std::vector<Box3> boxes = scattered(random, 3000);
  DynamicBvh<3> bvh = bvh_of(boxes);
  for (int crossing = 0; crossing < 3; ++crossing) {
    const std::vector<Box3> goals = scattered(random, boxes.size());
    for (int left = 300; left > 0; --left) {
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        const Vec3 step = (goals[i].min - boxes[i].min) / left;
        bvh.move(i, boxes[i] = translated(boxes[i], step), largest(abs(step)));
      }
    }
    EXPECT_LT(cost_over_built(bvh, boxes), good_enough);
  }
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    bvh.reinsert(i, boxes[i] = translated(boxes[i], {1e10, 0, 0}), 0);
    bvh.recenter([&](std::uint32_t item) { return boxes[item]; });
  }
  EXPECT_LT(cost_over_built(bvh, boxes), good_enough);
}

TEST(DynamicBvh, RecoversWhenFastItemsStop) {
  test::Random random(3);
  const std::vector<Box3> starts = scattered(random, 3000);
  // A tenth of them fly right across the world in one move.
  std::vector<Box3> ends = scattered(random, 300);
  ends.insert(ends.end(), starts.begin() + 300, starts.end());
  DynamicBvh<3> bvh = bvh_of(starts);
  for (std::uint32_t i = 0; i < ends.size(); ++i) bvh.move(i, merged(starts[i], ends[i]), 20);
  for (std::uint32_t i = 0; i < ends.size(); ++i) bvh.move(i, ends[i], 0);
  EXPECT_LT(cost_over_built(bvh, ends), good_enough);
}

TEST(DynamicBvh, StaysShallowOnRepeatedAndNestedBoxes) {
  std::vector<Box3> boxes(5000, Box3{{1, 1, 1}, {2, 2, 2}});
  for (double size = 1e-9; size < 1e12; size *= 1.01) boxes.push_back({{}, splat<3>(size)});
  const DynamicBvh<3> bvh = bvh_of(boxes);
  int depth = 0;
  for (std::uint32_t node = bvh.view().root; (node & item_bit) == 0; ++depth) {
    node = bvh.view().nodes[node].child[0];
  }
  EXPECT_LE(depth, 9);
}

}  // namespace
}  // namespace surefoot::detail
