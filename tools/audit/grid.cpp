#include "audit/grid.hpp"

#include <algorithm>

namespace surefoot::app::audit {

std::vector<std::vector<Index>> DisjointSets::lists() {
  std::vector<std::vector<Index>> all;
  std::vector<Index> list_of(parents_.size());
  for (Index i = 0; i < parents_.size(); ++i) {
    if (root_of(i) == i) {
      list_of[i] = static_cast<Index>(all.size());
      all.emplace_back();
    }
    all[list_of[root_of(i)]].push_back(i);
  }
  return all;
}

std::vector<std::vector<Index>> clusters(std::span<const Vec3> points, double reach) {
  // Thousands of points may nearly coincide. Indexing only the first avoids quadratic time.
  DisjointSets groups(points.size());
  if (points.empty()) return {};
  PointIndex index({flat(points[0]), reach});
  std::vector<Index> indexed;
  for (Index a = 0; a < points.size(); ++a) {
    bool is_duplicate = false;
    index.each_near(points[a], reach, [&](Index entry) {
      const double gap = distance(points[a], points[indexed[entry]]);
      if (gap <= reach) groups.join(a, indexed[entry]);
      is_duplicate |= gap <= reach / 8;
    });
    if (is_duplicate) continue;
    index.add(points[a]);
    indexed.push_back(a);
  }
  return groups.lists();
}

std::vector<Vec3> picked(std::span<const Vec3> points, std::span<const Index> which) {
  std::vector<Vec3> some;
  some.reserve(which.size());
  for (const Index i : which) some.push_back(points[i]);
  return some;
}

std::size_t most_central(std::span<const Vec3> points) {
  Vec3 sum;
  for (const Vec3& point : points) sum += point - points[0];
  const Vec3 mean = points[0] + sum / static_cast<double>(points.size());
  return std::min_element(points.begin(), points.end(),
                          [&](Vec3 a, Vec3 b) { return distance(a, mean) < distance(b, mean); }) -
         points.begin();
}

}  // namespace surefoot::app::audit
