#include "map/cells.hpp"

#include <cmath>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot {
namespace loaders {
namespace {

bool is_staggered(const Level2& level) {
  return level.orientation == Orientation::staggered || level.orientation == Orientation::hexagonal;
}

// A hexagonal cell, or a diamond if `side` is zero. Like Tiled, this truncates `slant` to pixels.
struct Hexagon {
  Vec2 side, slant;

  explicit Hexagon(const Level2& level) {
    if (level.orientation == Orientation::hexagonal) {
      side[level.stagger_columns ? 0 : 1] = level.hex_side;
    }
    const Vec2 half = (level.tile_size - side) / 2;
    slant = {std::trunc(half.x), std::trunc(half.y)};
  }
};

std::int32_t index_of(double cells) {
  constexpr double farthest = 1e9;  // Also what NaN becomes.
  return static_cast<std::int32_t>(cells < farthest ? std::floor(std::max(cells, -farthest))
                                                    : farthest);
}

// How far a point is inside a convex outline that runs clockwise on the screen.
double depth_in(std::span<const Vec2> outline, Vec2 point) {
  double depth = unlimited;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i];
    depth = std::min(depth, cross(normalized(edge), point - outline[i]));
  }
  return depth;
}

Cell staggered_cell_at(const Level2& level, Vec2 pixel) {
  const Vec2 guess = divide(pixel, cell_pitch(level));
  const std::vector<Vec2> outline = cell_outline(level);
  Cell best;
  double best_depth = -unlimited;
  for (const int back : {0, 1, 2, 3}) {
    const Cell cell = {index_of(guess.x) - back % 2, index_of(guess.y) - back / 2};
    const double depth = depth_in(outline, pixel - cell_corner(level, cell));
    if (back == 0 || depth > best_depth) best = cell, best_depth = depth;
  }
  return best;
}

}  // namespace

void check_grid_size(std::uint64_t columns, std::uint64_t rows) {
  if (columns > max_map_cells || rows > max_map_cells || columns * rows > max_map_cells) {
    fail("{} by {} cells is past the limit of {} cells", columns, rows, max_map_cells);
  }
}

Vec2 cell_box_size(const Level2& level) {
  if (!is_staggered(level)) return level.tile_size;
  const Hexagon hexagon(level);
  return hexagon.side + hexagon.slant * 2;
}

Vec2 cell_pitch(const Level2& level) {
  Vec2 pitch = cell_box_size(level);
  if (level.orientation == Orientation::isometric) pitch.y /= 2;
  if (is_staggered(level)) {
    const int axis = level.stagger_columns ? 0 : 1;
    pitch[axis] -= Hexagon(level).slant[axis];
  }
  return pitch;
}

Vec2 cell_corner(const Level2& level, Cell cell) {
  const Vec2 at = {static_cast<double>(cell.column), static_cast<double>(cell.row)};
  const Vec2 size = level.tile_size;
  if (level.orientation == Orientation::orthogonal) return multiply(at, size);
  if (level.orientation == Orientation::oblique) {
    return multiply(at, size) + Vec2{(at.y + 1) * level.skew.x, at.x * level.skew.y};
  }
  if (level.orientation == Orientation::isometric) {
    return object_projection(level).origin + multiply({at.x - at.y - 1, at.x + at.y}, size / 2);
  }
  const Vec2 pitch = cell_pitch(level);
  const bool odd = (level.stagger_columns ? cell.column : cell.row) % 2 != 0;
  const int across = level.stagger_columns ? 1 : 0;
  Vec2 corner = multiply(at, pitch);
  if (odd != level.stagger_even) corner[across] += pitch[across] / 2;
  return corner;
}

std::vector<Vec2> cell_outline(const Level2& level) {
  const auto [w, h] = cell_box_size(level);
  if (level.orientation == Orientation::isometric) {
    return {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}};
  }
  if (!is_staggered(level)) {
    const auto [dx, dy] = level.skew;
    return {{-dx, 0}, {w - dx, dy}, {w, h + dy}, {0, h}};
  }
  const auto [x, y] = Hexagon(level).slant;
  std::vector<Vec2> outline = {{0, y},     {x, 0},     {w - x, 0}, {w, y},
                               {w, h - y}, {w - x, h}, {x, h},     {0, h - y}};
  outline.erase(std::unique(outline.begin(), outline.end(), [](Vec2 a, Vec2 b) { return a == b; }),
                outline.end());
  if (outline.back() == outline.front()) outline.pop_back();
  return outline;
}

Box2 bounding_box_of_cells(const Level2& level, Cell first, Cell last) {
  // The outermost cells are at the corners or, where every other line is shifted, next to them.
  std::vector<Vec2> corners;
  for (const int column : {first.column, std::min(first.column + 1, last.column), last.column}) {
    for (const int row : {first.row, std::min(first.row + 1, last.row), last.row}) {
      corners.push_back(cell_corner(level, {column, row}));
    }
  }
  const Box2 spread = bounding_box(corners), cell = bounding_box(cell_outline(level));
  return {spread.min + cell.min, spread.max + cell.max};
}

Affine2 object_projection(const Level2& level) {
  const auto [w, h] = level.tile_size;
  if (level.orientation == Orientation::isometric) {
    return {{w / h / 2, 0.5}, {-w / h / 2, 0.5}, {std::floor(level.height * w / 2), 0}};
  }
  return {{1, level.skew.y / w}, {level.skew.x / h, 1}};
}

}  // namespace loaders

Vec2 Level2::cell_center(Cell cell) const {
  using namespace loaders;
  return divide(cell_corner(*this, cell) + center_of(bounding_box(cell_outline(*this))),
                pixels_per_unit);
}

Cell Level2::cell_at(Vec2 point) const {
  using namespace loaders;
  if (orientation == Orientation::orthogonal) {
    const Vec2 cells = divide(point, divide(tile_size, pixels_per_unit));
    return {index_of(cells.x), index_of(cells.y)};
  }
  const Vec2 pixel = multiply(point, pixels_per_unit);
  if (is_staggered(*this)) return staggered_cell_at(*this, pixel);
  const Vec2 corner = cell_corner(*this, {0, 0});
  const Vec2 across = cell_corner(*this, {1, 0}) - corner,
             down = cell_corner(*this, {0, 1}) - corner;
  const Vec2 from_first = pixel - object_projection(*this).origin;
  const double area = cross(across, down);
  return {index_of(cross(from_first, down) / area), index_of(cross(across, from_first) / area)};
}

}  // namespace surefoot
