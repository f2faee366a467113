// Plays the crowd workloads, and measures their overlaps independently of the engine.
#include <algorithm>
#include <cmath>

#include "common/random.hpp"
#include "workloads/crowd.hpp"

namespace surefoot::bench {
namespace {

constexpr double tiles_per_unit = 2.5;
constexpr double block_fraction = 0.05;
constexpr std::uint32_t block_side = 2;

double overlap_percentile(std::vector<Vec2> positions) {
  std::sort(positions.begin(), positions.end(), [](Vec2 a, Vec2 b) { return a.x < b.x; });
  std::vector<double> overlaps;
  for (auto a = positions.begin(); a != positions.end(); ++a) {
    for (auto b = a + 1; b != positions.end() && b->x - a->x < 2 * crowd_radius; ++b) {
      if (std::abs(b->y - a->y) >= 2 * crowd_radius) continue;
      const double overlap = 1 - distance(*a, *b) / (2 * crowd_radius);
      if (overlap > 0) overlaps.push_back(overlap);
    }
  }
  std::sort(overlaps.begin(), overlaps.end());
  return overlaps.empty() ? 0 : 100 * overlaps[overlaps.size() * 99 / 100];
}

double deepest_in_wall(const Arena& arena, std::span<const Vec2> positions) {
  double least = crowd_radius;
  const double last = arena.side - 1;
  for (const Vec2 at : positions) {
    for (const double down : {-1, 0, 1}) {
      for (const double across : {-1, 0, 1}) {
        const double x = std::clamp(std::floor(at.x) + across, 0.0, last);
        const double y = std::clamp(std::floor(at.y) + down, 0.0, last);
        if (arena.tiles[static_cast<std::size_t>(y * arena.side + x)] == tile::empty) continue;
        least =
            std::min(least, distance(at, {std::clamp(at.x, x, x + 1), std::clamp(at.y, y, y + 1)}));
      }
    }
  }
  return 100 * (1 - least / crowd_radius);
}

}  // namespace

Arena::Arena(std::size_t units)
    : side(static_cast<std::uint32_t>(std::sqrt(static_cast<double>(units) * tiles_per_unit)) + 2),
      tiles(std::size_t{side} * side) {
  app::Random random(1);
  for (std::size_t i = 0; i < side; ++i) {
    tiles[i] = tiles[tiles.size() - 1 - i] = tiles[i * side] = tiles[i * side + side - 1] =
        tile::solid;
  }
  const auto blocks = static_cast<int>(side * side * block_fraction / (block_side * block_side));
  for (int block = 0; block < blocks; ++block) {
    const std::size_t column = random.next() % (side - block_side);
    const std::size_t row = random.next() % (side - block_side);
    for (std::size_t y = row; y < row + block_side; ++y) {
      std::fill_n(&tiles[y * side + column], block_side, tile::solid);
    }
  }
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      if (tiles[row * side + column] == tile::empty) starts.push_back({column + 0.5, row + 0.5});
    }
  }
  for (std::size_t i = 0; i < units; ++i) {
    std::swap(starts[i], starts[i + random.next() % (starts.size() - i)]);
    starts[i] += Vec2{random.between(-0.05, 0.05), random.between(-0.05, 0.05)};
  }
  starts.resize(units);
}

CrowdRun play_crowd(const Arena& arena, CrowdGoal goal, int ticks, const CrowdTick& tick,
                    double (*clock)()) {
  const std::size_t count = arena.starts.size();
  const Vec2 middle = {arena.side / 2.0, arena.side / 2.0};
  std::vector<Vec2> positions = arena.starts, before(count), wanted(count);
  std::vector<int> next_turn(count);
  app::Random random(2);
  CrowdRun run;
  for (int now = 0; now < ticks; ++now) {
    for (std::size_t i = 0; i < count; ++i) {
      if (goal == CrowdGoal::siege) {
        wanted[i] = normalized(middle - positions[i]) * crowd_speed;
      } else if (now == next_turn[i]) {
        wanted[i] = rotation(random.between(0, 360)) * Vec2{crowd_speed, 0};
        next_turn[i] += random.whole(30, 120);
      }
    }
    std::swap(before, positions);
    const double start = clock();
    tick(wanted, positions);
    const double ms = (clock() - start) * 1e3;
    run.ms_per_tick += ms / ticks;
    if ((ticks - now) * crowd_tick <= 1) run.last_ms_per_tick += ms * crowd_tick;
    for (std::size_t i = 0; i < count; ++i) {
      run.tiles_each += goal == CrowdGoal::roam
                            ? distance(before[i], positions[i])
                            : distance(before[i], middle) - distance(positions[i], middle);
    }
  }
  run.tiles_each /= static_cast<double>(count);
  run.overlap = overlap_percentile(positions);
  run.in_wall = deepest_in_wall(arena, positions);
  return run;
}

}  // namespace surefoot::bench
