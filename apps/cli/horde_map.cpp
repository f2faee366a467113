#include "cli/horde_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/level.hpp"

namespace surefoot::app {
namespace {

// Regions are flooded from random points, so this many tries almost always find the largest.
constexpr int max_regions_tried = 200;

// The flow field is not refined past this many cells, since it would take too long.
constexpr double max_fine_cells = 1 << 22;

// The flow field's cell size: one tile, or less if the map has gaps narrower than a tile.
double cell_size_for(const Level2& map, double radius) {
  const TileGridDef grid = *tile_grid_of(map.grid);
  const bool only_whole_tiles = !map.rest && grid.cell_size == Vec2{1, 1} &&
                                std::all_of(grid.tiles.begin(), grid.tiles.end(),
                                            [](Tile held) { return held <= tile::solid; });
  const Vec2 size = map.bounds.max - map.bounds.min;
  double cell = 1;
  while (!only_whole_tiles && cell > std::min(2 * radius, 0.5) &&
         4 * size.x * size.y / (cell * cell) <= max_fine_cells) {
    cell /= 2;
  }
  return cell;
}

// Keeps `count` of the points, picked at random by a partial Fisher-Yates shuffle.
void keep_random(std::vector<Vec2>& points, std::size_t count, Random& random) {
  count = std::min(count, points.size());
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(points[i], points[i + random.next() % (points.size() - i)]);
  }
  points.resize(count);
}

}  // namespace

HordeMap::HordeMap(const Level2& map, std::string name, double radius, std::optional<Vec2> goal)
    : map_(map), name_(std::move(name)), radius_(radius), cell_size_(cell_size_for(map, radius)) {
  require(map.add_to(world_), name_);
  const auto [low, high] = map.bounds;
  const Vec2 thickness = {1, 1};
  for (const Box2& fence : {Box2{low - thickness, {high.x, low.y}},
                            {low - thickness, {low.x, high.y}},
                            {{low.x, high.y}, high + thickness},
                            {{high.x, low.y}, high + thickness}}) {
    require(world_.add(fence), name_);
  }
  field_ = require(make_flow_field(world_, {.region = map.bounds,
                                            .cell_size = cell_size_,
                                            .radius = radius,
                                            .stop_if_unreachable = true}),
                   name_);
  if (goal && (goal->x < low.x || goal->y < low.y || goal->x > high.x || goal->y > high.y)) {
    throw InputError(
        fmt::format("{}: the goal {:g},{:g} is off the map, which runs from {:g},{:g} to {:g},{:g}",
                    name_, goal->x, goal->y, low.x, low.y, high.x, high.y));
  }
  set_goal(goal ? *goal : middle_of_largest_region());
}

void HordeMap::set_goal(Vec2 goal) {
  goal_ = goal;
  require(field_.set_goal(goal), name_);
  field_.update(world_);
}

bool HordeMap::is_free(Vec2 point) const {
  // Touching a wall is allowed.
  return is_on_map(map_, point) && !world_.overlap_any(Circle{point, radius_ * (1 - 1e-6)});
}

bool HordeMap::is_start(Vec2 point) const { return field_.distance(point) && is_free(point); }

std::vector<Vec2> HordeMap::free_points(const Lattice& lattice) const {
  const auto [low, high] = map_.bounds;
  std::vector<Vec2> points;
  const Vec2 first = low + (lattice.staggered ? Vec2{radius_, radius_} : lattice.step / 2);
  for (int row = 0; first.y + row * lattice.step.y < high.y; ++row) {
    const double left = first.x + (lattice.staggered && row % 2 == 1 ? lattice.step.x / 2 : 0);
    for (int column = 0; left + column * lattice.step.x < high.x; ++column) {
      const Vec2 point = {left + column * lattice.step.x, first.y + row * lattice.step.y};
      if (is_free(point)) points.push_back(point);
    }
  }
  return points;
}

Vec2 HordeMap::middle_of_largest_region() {
  // A wide unit may fit only where tiles meet.
  const double step = radius_ > 0.5 ? 0.5 : cell_size_;
  std::vector<Vec2> left = free_points({{step, step}, radius_ > 0.5});
  std::vector<Vec2> largest;
  Random random(1);
  for (int tried = 0; tried < max_regions_tried && left.size() > largest.size(); ++tried) {
    const Vec2 seed = left[random.next() % left.size()];
    set_goal(seed);
    std::vector<Vec2> region;
    std::vector<Vec2> elsewhere;
    for (const Vec2 point : left) {
      (point == seed || field_.distance(point) ? region : elsewhere).push_back(point);
    }
    if (region.size() > largest.size()) largest = std::move(region);
    left = std::move(elsewhere);
  }
  if (largest.empty()) {
    throw InputError(
        fmt::format("{}: no unit of radius {:g} fits: there is room for 0", name_, radius_));
  }
  Vec2 middle;
  for (const Vec2 point : largest) middle += point;
  middle = middle / static_cast<double>(largest.size());
  return *std::min_element(largest.begin(), largest.end(), [middle](Vec2 a, Vec2 b) {
    return dot(a - middle, a - middle) < dot(b - middle, b - middle);
  });
}

std::vector<Vec2> HordeMap::spawn_points(std::uint64_t count, Random& random) const {
  // Try lattices from one unit a tile, which leaves room to scatter them, to hexagonal packing.
  const double apart = 2 * radius_ * (1 + 1e-6);
  std::vector<Lattice> lattices;
  for (int per_tile = 1; per_tile * 2 * radius_ <= 1; ++per_tile) {
    lattices.push_back({{1.0 / per_tile, 1.0 / per_tile}});
  }
  if (lattices.empty()) lattices.push_back({{std::ceil(2 * radius_), std::ceil(2 * radius_)}});
  lattices.push_back({{apart, apart * std::sqrt(0.75)}, true});

  std::vector<Vec2> best;
  double jitter = 0;
  for (const Lattice& lattice : lattices) {
    if (best.size() >= count) break;
    std::vector<Vec2> points = free_points(lattice);
    std::erase_if(points, [this](Vec2 point) { return !field_.distance(point); });
    if (points.size() <= best.size()) continue;
    best = std::move(points);
    jitter = std::max(lattice.step.x - apart, 0.0) / 2;
  }
  keep_random(best, count, random);
  // Sort by row, so that neighbours on the map are neighbours in memory.
  std::sort(best.begin(), best.end(),
            [](Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
  for (Vec2& point : best) {
    const Vec2 scattered =
        point + Vec2{random.between(-jitter, jitter), random.between(-jitter, jitter)};
    if (is_start(scattered)) point = scattered;
  }
  return best;
}

}  // namespace surefoot::app
