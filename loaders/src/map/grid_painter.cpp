#include "map/grid_painter.hpp"

#include <cmath>

#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

// Places are rounded to this many steps a pixel, so that rounding errors make no new kinds of tile.
constexpr double steps_per_pixel = 0x1p16;
// In the grid's cells, along either axis.
constexpr double largest_stamp = 4;

Vec2 rounded(Vec2 pixels) {
  return Vec2{std::round(pixels.x * steps_per_pixel), std::round(pixels.y * steps_per_pixel)} /
         steps_per_pixel;
}

Vec2 floored(Vec2 v) { return {std::floor(v.x), std::floor(v.y)}; }

Box2 box_round_all(const std::vector<Figure>& figures) {
  Box2 box = box_round(figures[0].outline);
  for (const Figure& figure : figures) box = joined(box, box_round(figure.outline));
  return box;
}

bool has_corners(const std::vector<Vec2>& outline, std::initializer_list<Vec2> corners) {
  return outline.size() == corners.size() &&
         std::is_permutation(outline.begin(), outline.end(), corners.begin(),
                             [](Vec2 a, Vec2 b) { return a == b; });
}

}  // namespace

GridPainter::GridPainter(const Level2& level, ShapeMaker& maker, std::vector<Shape2>& rest)
    : level_(level),
      maker_(maker),
      rest_(rest),
      pitch_(cell_pitch(level)),
      cell_(over(pitch_, level.pixels_per_unit)),
      kinds_(tile::first_custom) {
  const Vec2 first = floored(over(rounded(times(level.bounds.min, level.pixels_per_unit)), pitch_));
  const Vec2 end = -floored(-over(rounded(times(level.bounds.max, level.pixels_per_unit)), pitch_));
  const auto count = [](double cells) {
    return static_cast<std::uint32_t>(std::clamp(cells, 1.0, 4e9));
  };
  origin_ = times(first, pitch_);
  columns_ = count(end.x - first.x);
  rows_ = count(end.y - first.y);
  within("the box round all tiles", [&] { check_grid_size(columns_, rows_); });
  tiles_.resize(std::size_t{columns_} * rows_);

  const auto [a, b, c, d] = corners_of({{0, 0}, cell_});
  kinds_[tile::solid].parts = shapes_of({{.outline = {a, b, c, d}}});
  kinds_[tile::one_way].parts = shapes_of({{.outline = {a, b, c, d}, .one_way = true}});
  kinds_[tile::slope_up].parts = shapes_of({{.outline = {b, c, d}}});
  kinds_[tile::slope_down].parts = shapes_of({{.outline = {a, c, d}}});
}

Stamp GridPainter::stamp_of(std::vector<Figure> figures) const {
  const Box2 box = box_round_all(figures), own = box_round(cell_outline(level_));
  const Vec2 cells = over(box.max - box.min, pitch_);
  Stamp stamp = {std::move(figures), middle(own), std::max(cells.x, cells.y) > largest_stamp};
  for (const int axis : {0, 1}) {
    const bool apart = box.max[axis] < own.min[axis] || box.min[axis] > own.max[axis];
    if (apart) stamp.hook[axis] = middle(box)[axis];
  }
  return stamp;
}

void GridPainter::paint(Stamp& stamp, Vec2 corner) {
  const Vec2 at = floored(over(corner + stamp.hook - origin_, pitch_));
  if (!stamp.oversized && at.x >= 0 && at.y >= 0 && at.x < columns_ && at.y < rows_) {
    Tile& cell = tiles_[static_cast<std::size_t>(at.y * columns_ + at.x)];
    std::optional<Tile> tile = tile_for(stamp, rounded(corner - origin_ - times(at, pitch_)));
    if (tile) tile = overlaid(cell, *tile);
    if (tile) {
      cell = *tile;
      return;
    }
  }
  for (Shape2& shape : shapes_of(moved(stamp, corner))) rest_.push_back(std::move(shape));
}

Shape2 GridPainter::finish() const {
  std::vector<Shape2> shapes;
  for (std::size_t i = tile::first_custom; i < kinds_.size(); ++i) {
    shapes.push_back(maker_.joined(kinds_[i].parts));
  }
  const Vec2 origin = over(origin_, level_.pixels_per_unit);
  return accepted(make_tile_grid({columns_, rows_, tiles_, cell_, origin, shapes}));
}

std::vector<Figure> GridPainter::moved(const Stamp& stamp, Vec2 pixels) const {
  std::vector<Figure> figures = stamp.figures;
  for (Figure& figure : figures) {
    for (Vec2& point : figure.outline) point = over(point + pixels, level_.pixels_per_unit);
  }
  return figures;
}

std::vector<Shape2> GridPainter::shapes_of(const std::vector<Figure>& figures) {
  std::vector<Shape2> shapes;
  for (const Figure& figure : figures) {
    if (std::optional<Shape2> shape = maker_.obstacle(figure)) shapes.push_back(*std::move(shape));
  }
  return shapes;
}

// The grid is fastest with the tiles that it knows, and leaves no seams between them.
std::optional<Tile> GridPainter::built_in(const std::vector<Figure>& figures) const {
  const Figure& figure = figures[0];
  const bool straight = figure.kind == ObjectKind::polygon || figure.kind == ObjectKind::rectangle;
  if (figures.size() != 1 || !straight) return {};
  const auto [a, b, c, d] = corners_of({{0, 0}, cell_});
  if (is_upright_box(figure.outline)) {
    const Box2 box = box_round(figure.outline);
    if (box.min == a && box.max.x == c.x && figure.one_way) return tile::one_way;
    if (box.min == a && box.max == c) return tile::solid;
  }
  if (figure.one_way) return {};
  if (has_corners(figure.outline, {b, c, d})) return tile::slope_up;
  if (has_corners(figure.outline, {a, c, d})) return tile::slope_down;
  return {};
}

std::optional<Tile> GridPainter::tile_for(Stamp& stamp, Vec2 within) {
  const auto known = stamp.tiles.find({within.x, within.y});
  if (known != stamp.tiles.end()) return known->second;
  const std::vector<Figure> figures = moved(stamp, within);
  std::optional<Tile> tile = built_in(figures);
  if (!tile) {
    const Box2 cell = joined(box_round_all(figures), {{0, 0}, cell_});
    tile = add_kind({shapes_of(figures), cell.min == Vec2{0, 0} && cell.max == cell_});
  }
  if (tile) stamp.tiles[{within.x, within.y}] = *tile;
  return tile;
}

std::optional<Tile> GridPainter::overlaid(Tile under, Tile over) {
  const auto [low, high] = std::minmax(under, over);
  if (low == tile::empty || low == high) return high;
  if (low == tile::solid && kinds_[high].within_cell) return low;
  if (const auto known = overlays_.find({low, high}); known != overlays_.end())
    return known->second;
  Kind both = kinds_[low];
  both.parts.insert(both.parts.end(), kinds_[high].parts.begin(), kinds_[high].parts.end());
  both.within_cell &= kinds_[high].within_cell;
  maker_.spend(4 * both.parts.size());
  const std::optional<Tile> tile = add_kind(std::move(both));
  if (tile) overlays_[{low, high}] = *tile;
  return tile;
}

std::optional<Tile> GridPainter::add_kind(Kind kind) {
  if (kind.parts.empty()) return tile::empty;
  if (kinds_.size() == tile::first_custom + max_custom_tiles) return {};
  kinds_.push_back(std::move(kind));
  return static_cast<Tile>(kinds_.size() - 1);
}

}  // namespace surefoot::loaders
