#include "cli/horde_ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

// Regions are tried from random places, so this many tries hardly miss the largest.
constexpr int max_regions_tried = 200;

// A finer field is not worth its time on a map that would need more cells than this.
constexpr double max_fine_cells = 1 << 22;

// A tile, unless there are shapes with narrower ways between them.
double cell_size_for(const Level2& map, double radius) {
  const TileGridDef grid = *tile_grid_of(map.grid);
  const bool plain = !map.rest && grid.cell_size == Vec2{1, 1} &&
                     std::all_of(grid.tiles.begin(), grid.tiles.end(),
                                 [](Tile held) { return held <= tile::solid; });
  const Vec2 size = map.bounds.max - map.bounds.min;
  double cell = 1;
  while (!plain && cell > std::min(2 * radius, 0.5) &&
         4 * size.x * size.y / (cell * cell) <= max_fine_cells) {
    cell /= 2;
  }
  return cell;
}

// Keeps `count` of the points, picked at random.
void keep_some(std::vector<Vec2>& points, std::size_t count, Random& random) {
  count = std::min(count, points.size());
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(points[i], points[i + random.next() % (points.size() - i)]);
  }
  points.resize(count);
}

}  // namespace

HordeGround::HordeGround(const Level2& map, std::string name, double radius,
                         std::optional<Vec2> goal)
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
  field_ = require(make_flow_field(world_, {map.bounds, cell_size_, radius}), name_);
  if (goal && (goal->x < low.x || goal->y < low.y || goal->x > high.x || goal->y > high.y)) {
    throw InputError(
        fmt::format("{}: the goal {:g},{:g} is off the map, which runs from {:g},{:g} to {:g},{:g}",
                    name_, goal->x, goal->y, low.x, low.y, high.x, high.y));
  }
  aim_at(goal ? *goal : middle_of_largest_region());
}

void HordeGround::aim_at(Vec2 goal) {
  goal_ = goal;
  require(field_.set_goal(goal), name_);
  field_.update(world_);
}

bool HordeGround::is_free(Vec2 point) const {
  // The corners of the box round an isometric map are not ground.
  const auto [column, row] = map_.cell_at(point);
  const bool on_map =
      map_.infinite || (column >= 0 && row >= 0 && std::cmp_less(column, map_.width) &&
                        std::cmp_less(row, map_.height));
  // Touching a wall is allowed.
  return on_map && !world_.overlap_any(Circle{point, radius_ * (1 - 1e-6)});
}

bool HordeGround::is_start(Vec2 point) const { return field_.distance(point) && is_free(point); }

std::vector<Vec2> HordeGround::free_points(const Lattice& lattice) const {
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

Vec2 HordeGround::middle_of_largest_region() {
  // A wide unit may fit only where tiles meet.
  const double step = radius_ > 0.5 ? 0.5 : cell_size_;
  std::vector<Vec2> left = free_points({{step, step}, radius_ > 0.5});
  std::vector<Vec2> largest;
  Random random(1);
  for (int tried = 0; tried < max_regions_tried && left.size() > largest.size(); ++tried) {
    const Vec2 seed = left[random.next() % left.size()];
    aim_at(seed);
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

std::vector<Vec2> HordeGround::spread(std::uint64_t count, Random& random) const {
  // From one unit in each tile, which leaves room to scatter them, to the densest packing.
  const double apart = 2 * radius_ * (1 + 1e-6);
  std::vector<Lattice> lattices;
  for (int per_tile = 1; per_tile * 2 * radius_ <= 1; ++per_tile) {
    lattices.push_back({{1.0 / per_tile, 1.0 / per_tile}});
  }
  if (lattices.empty()) lattices.push_back({{std::ceil(2 * radius_), std::ceil(2 * radius_)}});
  lattices.push_back({{apart, apart * std::sqrt(0.75)}, true});

  std::vector<Vec2> best;
  double play = 0;
  for (const Lattice& lattice : lattices) {
    if (best.size() >= count) break;
    std::vector<Vec2> points = free_points(lattice);
    std::erase_if(points, [this](Vec2 point) { return !field_.distance(point); });
    if (points.size() <= best.size()) continue;
    best = std::move(points);
    play = std::max(lattice.step.x - apart, 0.0) / 2;
  }
  keep_some(best, count, random);
  // In reading order, neighbours on the map are neighbours in memory.
  std::sort(best.begin(), best.end(),
            [](Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
  for (Vec2& point : best) {
    const Vec2 scattered = point + Vec2{random.between(-play, play), random.between(-play, play)};
    if (is_start(scattered)) point = scattered;
  }
  return best;
}

}  // namespace surefoot::app
