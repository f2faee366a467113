#include "spatial/static_bvh.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "math/frame.hpp"
#include "support/each_simd.hpp"
#include "support/random.hpp"

namespace surefoot::detail {
namespace {

template <int D>
StaticBvh<D> bvh_of(const std::vector<Box<D>>& boxes) {
  return {static_cast<std::uint32_t>(boxes.size()), [&](std::uint32_t i) { return boxes[i]; }};
}

template <int D>
bool sweep_meets(const Box<D>& mover, Vec<D> direction, double distance, const Box<D>& box) {
  double entry = 0;
  double exit = distance;
  for (int axis = 0; axis < D; ++axis) {
    const double low = box.min[axis] - mover.max[axis];
    const double high = box.max[axis] - mover.min[axis];
    if (direction[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    entry = std::max(entry, std::min(low / direction[axis], high / direction[axis]));
    exit = std::min(exit, std::max(low / direction[axis], high / direction[axis]));
  }
  return entry <= exit;
}

template <int D>
void check_against_brute_force(double scale, Vec<D> place) {
  test::Random random(7);
  const auto some_box = [&](double size) {
    const Vec<D> corner = place + random.point<D>(10) * scale;
    return Box<D>{corner, corner + abs(random.point<D>(size * scale))};
  };
  std::vector<Box<D>> boxes(2000);
  for (Box<D>& box : boxes) box = some_box(random.chance(0.02) ? 10 : 1);
  const StaticBvh<D> bvh = bvh_of(boxes);

  for (int query = 0; query < 200; ++query) {
    // Half of the queries start exactly on a corner, and some run exactly along a face.
    const Vec<D> corner = boxes[random.below(boxes.size())].max;
    const Box<D> probe = query % 2 == 0 ? some_box(2) : Box<D>{corner, corner};
    const Vec<D> direction = query % 3 == 0 ? -Frame<D>().axes[0] : random.direction<D>();
    std::vector<int> in_box(boxes.size());
    std::vector<int> on_path(boxes.size());
    bvh.view().traverse(probe, [&](std::uint32_t i) { return ++in_box[i] > 0; });
    bvh.view().traverse(probe, direction, 8 * scale, [&](std::uint32_t i) {
      ++on_path[i];
      return 8 * scale;
    });
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Box<D> loose = inflated(boxes[i], 1e-4 * scale);
      ASSERT_GE(in_box[i], intersects(probe, boxes[i]));
      ASSERT_LE(in_box[i], intersects(probe, loose));
      ASSERT_GE(on_path[i], sweep_meets(probe, direction, 8 * scale, boxes[i]));
      ASSERT_LE(on_path[i], sweep_meets(probe, direction, 8 * scale, loose));
    }
  }
}

TEST(StaticBvh, FindsWhatBruteForceFindsAtAnyScaleAndPlace) {
  test::for_each_simd([] {
    check_against_brute_force<2>(1, {});
    check_against_brute_force<3>(1e-3, {1e6, -1e6, 3});
    check_against_brute_force<3>(1e4, {});
  });
}

template <int D>
int depth_below(const BvhView<D>& bvh, std::uint32_t node) {
  int deepest = 0;
  for (const std::uint32_t child : bvh.nodes[node].child) {
    if (child != 0 && (child & item_bit) == 0) deepest = std::max(deepest, depth_below(bvh, child));
  }
  return deepest + 1;
}

TEST(StaticBvh, StaysShallowOnRepeatedAndNestedBoxes) {
  std::vector<Box3> boxes(5000, Box3{{1, 1, 1}, {2, 2, 2}});
  for (int i = 0; i < 5000; ++i) boxes.push_back({{}, splat<3>(1e12 * std::pow(0.985, i))});
  const StaticBvh<3> bvh = bvh_of(boxes);
  EXPECT_LE(depth_below(bvh.view(), 0), max_bvh_depth);
  std::size_t found = 0;
  bvh.view().traverse(bvh.bounds(), [&](std::uint32_t) { return ++found > 0; });
  EXPECT_EQ(found, boxes.size());
}

TEST(StaticBvh, AnEmptyOneFindsNothing) {
  EXPECT_TRUE(bvh_of<3>({}).view().traverse({}, [](std::uint32_t) { return false; }));
}

}  // namespace
}  // namespace surefoot::detail
