#include <surefoot/kit/placement.hpp>

#include <cmath>
#include <cstdlib>

namespace surefoot::kit {
namespace {

// A fraction of a cell. The world counts touching as overlapping, so query a box this much smaller.
constexpr double touching = 1e-3;

// Rounds down and clamps, so that adding a footprint cannot overflow. NaN becomes the minimum.
std::int32_t whole_cells(double cells) {
  return static_cast<std::int32_t>(std::fmin(std::fmax(std::floor(cells), -1e9), 1e9));
}

}  // namespace

const char* describe(Obstacle obstacle) {
  constexpr const char* reasons[] = {"nothing is in the way", "it is off the map",
                                     "the ground is blocked", "a building is in the way",
                                     "a unit is in the way"};
  return reasons[static_cast<int>(obstacle)];
}

Cell BuildGrid::snap(Vec2 point, Footprint footprint) const {
  const Vec2 at = (point - map.min) / cell_size;
  return {whole_cells(at.x - (footprint.columns - 1) / 2.0),
          whole_cells(at.y - (footprint.rows - 1) / 2.0)};
}

Box2 BuildGrid::area(Cell place, Footprint footprint) const {
  const Vec2 first = {1.0 * place.column, 1.0 * place.row};
  const Vec2 end = first + Vec2{1.0 * footprint.columns, 1.0 * footprint.rows};
  return {map.min + first * cell_size, map.min + end * cell_size};
}

Obstacle BuildGrid::check(const World2& world, Cell place, Footprint footprint) const {
  const Box2 whole = area(place, footprint);
  const Vec2 inset = Vec2{touching, touching} * cell_size;
  const Box2 inner = {whole.min + inset, whole.max - inset};
  for (int axis = 0; axis < 2; ++axis) {
    const bool on_map = map.min[axis] <= inner.min[axis] && inner.min[axis] < inner.max[axis] &&
                        inner.max[axis] <= map.max[axis];
    if (!on_map) return Obstacle::off_map;
  }
  if (world.overlap_any(inner, {.mask = ground_layers})) return Obstacle::ground;
  if (world.overlap_any(inner, {.mask = building_layers})) return Obstacle::building;
  if (world.overlap_any(inner, {.mask = unit_layers})) return Obstacle::unit;
  return Obstacle::none;
}

std::vector<Cell> cells_between(Cell from, Cell to, std::size_t limit) {
  const std::int64_t across = std::abs(std::int64_t{to.column} - from.column);
  const std::int64_t down = std::abs(std::int64_t{to.row} - from.row);
  std::vector<Cell> cells;
  // Negative while the straight line leaves the cell through its side, not its top or bottom.
  std::int64_t lead = down - across;
  for (Cell at = from; cells.size() < limit;) {
    cells.push_back(at);
    if (at == to) break;
    if (lead < 0) {
      at.column += to.column > from.column ? 1 : -1;
      lead += 2 * down;
    } else {
      at.row += to.row > from.row ? 1 : -1;
      lead -= 2 * across;
    }
  }
  return cells;
}

}  // namespace surefoot::kit
