// Units that are given orders, and a maze for them.
#pragma once

#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {

struct Army : Field {
  // A square block of units, with gaps of half a radius.
  void muster(int count, Vec2 corner, const UnitDef& like = {}) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    for (int i = 0; i < count; ++i) {
      const int row = i / side;
      UnitDef def = like;
      def.position = corner + Vec2{1.0 * (i % side), 1.0 * row} * (2.5 * like.radius);
      add(def);
    }
  }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) {
      ASSERT_TRUE(world.step_crowd(dt));
      arrivals.insert(arrivals.end(), world.arrivals().begin(), world.arrivals().end());
      for (std::size_t i = 0; i < units.size(); ++i) {
        if (world.contains(units[i])) at[i] = *world.unit_position(units[i]);
      }
    }
  }

  // Steps until there are that many more arrivals, or for `limit` seconds. Returns the seconds.
  double march(std::size_t count, double limit) {
    const std::size_t end = arrivals.size() + count;
    double seconds = 0;
    for (; arrivals.size() < end && seconds < limit; seconds += dt) step();
    EXPECT_EQ(arrivals.size(), end);
    return seconds;
  }

  std::size_t reached() const {
    return static_cast<std::size_t>(
        std::count_if(arrivals.begin(), arrivals.end(), [](auto& a) { return a.reached; }));
  }

  std::vector<Arrival> arrivals;
};

// A maze with one way between any two places, and corridors of one tile. `side` is odd.
inline void lay_maze(Field& field, int side, Random& random) {
  std::vector<bool> open(static_cast<std::size_t>(side) * side);
  std::vector<int> path = {side + 1};
  open[path[0]] = true;
  while (!path.empty()) {
    std::vector<int> steps;
    for (const int step : {1, -1, side, -side}) {
      const int wall = path.back() + step;
      const bool inside =
          wall % side > 0 && wall % side < side - 1 && wall > side && wall / side < side - 1;
      if (inside && !open[wall + step]) steps.push_back(step);
    }
    if (steps.empty()) {
      path.pop_back();
      continue;
    }
    const int step = steps[random.below(steps.size())];
    open[path.back() + step] = open[path.back() + 2 * step] = true;
    path.push_back(path.back() + 2 * step);
  }
  field.lay_tiles(side, side, [&](int x, int y) { return !open[y * side + x]; });
}

}  // namespace surefoot::test
