// A grid's cells, and the look-ups that find its pieces.
#include "shapes/tile_grid.hpp"
#include "base/float_env.hpp"

namespace surefoot {
namespace detail {
namespace {

// As a fraction of the grid's largest coordinate. A smaller cell is not much more than the
// tolerance.
constexpr double min_cell_fraction = 1e-10;

// The cell of a row of `count` that holds `at`, which is in cells: -1 or `count` beyond its ends.
std::int32_t index_at(double at, std::int32_t count) {
  return static_cast<std::int32_t>(clamp(at, -1, count) + 1) - 1;
}

struct IndexRange {
  IndexRange(double low, double high, std::int32_t count)
      : first(index_at(max(low, 0), count)), last(index_at(min(high, count - 1), count)) {}

  // The index that a traversal at this `rate` comes to in its `step`th step.
  std::int32_t in_order(std::int32_t step, double rate) const {
    return rate < 0 ? last - step : first + step;
  }

  std::int32_t first, last;
};

// A piece of a tile whose cell has its corner at the origin of `frame`.
Convex<2> placed(Convex<2> convex, const Frame<2>& frame) {
  if (!frame.rotated) return translated(convex, frame.origin);
  if (convex.is_corners()) {
    for (Vec2& point : convex.points) point = frame.to_world(point);
    return convex;
  }
  convex.frame.origin = frame.to_world(convex.frame.origin);
  for (Vec2& axis : convex.frame.axes) axis = frame.direction_to_world(axis);
  convex.frame.rotated = true;
  return convex;
}

bool is_known(Tile tile, std::size_t custom_count) {
  return tile <= tile::slope_down ||
         (tile >= tile::first_custom && tile < tile::first_custom + custom_count);
}

bool holds_grid(const Shape2& shape) {
  const Composite<2>* composite = composite_of(shape);
  if (composite == nullptr) return false;
  bool found = composite->as_tile_grid() != nullptr;
  for (const Shape2& part : composite->parts()) found = found || holds_grid(part);
  return found;
}

Error check_layout(const TileGridDef& def) {
  if (def.columns == 0 || def.rows == 0) return invalid("a grid needs a column and a row");
  const std::uint64_t count = std::uint64_t{def.columns} * def.rows;
  if (count > max_grid_cells) {
    return {ErrorCode::too_large, "a grid may have at most 268,435,456 cells"};
  }
  if (!def.tiles.empty() && def.tiles.size() != count) {
    return invalid("a grid needs one tile for each cell, or none");
  }
  if (!in_range(def.cell_size) || smallest(def.cell_size) < min_divisor) {
    return invalid("a cell's size must be from 1e-12 to 1e12");
  }
  const Vec2 far = def.origin + Vec2{def.cell_size.x * def.columns, def.cell_size.y * def.rows};
  if (!in_range(def.origin) || !in_range(far)) return bad_coordinate();
  if (smallest(def.cell_size) < min_cell_fraction * magnitude(Box2{def.origin, far})) {
    return invalid("a cell's size must be at least 1e-10 of the grid's largest coordinate");
  }
  return {};
}

Error check_tiles(const TileGridDef& def) {
  if (def.shapes.size() > max_custom_tiles) {
    return {ErrorCode::too_large, "a grid may have at most 65,528 shapes"};
  }
  for (std::size_t i = 0; i < def.shapes.size(); ++i) {
    if (const Error error = def.shapes[i].error()) return at_index(error, i);
    if (holds_grid(def.shapes[i])) return at_index(invalid("a tile's shape must not be a grid"), i);
  }
  for (std::size_t i = 0; i < def.tiles.size(); ++i) {
    if (!is_known(def.tiles[i], def.shapes.size())) return at_index(unknown_tile, i);
  }
  return {};
}

}  // namespace

TileGrid::TileGrid(const TileGridDef& def, TileSet tile_set)
    : columns_(static_cast<std::int32_t>(def.columns)),
      rows_(static_cast<std::int32_t>(def.rows)),
      cell_size_(def.cell_size),
      origin_(def.origin),
      cells_per_unit_{1 / def.cell_size.x, 1 / def.cell_size.y},
      tiles_(def.tiles.begin(), def.tiles.end()),
      tile_set_(std::move(tile_set)),
      custom_(def.shapes.begin(), def.shapes.end()) {
  tiles_.resize(std::size_t{def.columns} * def.rows);
}

TileGridDef TileGrid::def() const {
  return {static_cast<std::uint32_t>(columns_),
          static_cast<std::uint32_t>(rows_),
          tiles_,
          cell_size_,
          origin_,
          custom_};
}

bool TileGrid::knows(Tile tile) const { return is_known(tile, custom_.size()); }

std::optional<Cell> TileGrid::cell_at(Vec2 point) const {
  const Vec2 at = multiply(point - origin_, cells_per_unit_);
  Cell cell = {index_at(at.x, columns_), index_at(at.y, rows_)};
  // The product may have been rounded across a side.
  const Vec2 low = corner(cell);
  const Vec2 high = corner({cell.column + 1, cell.row + 1});
  cell.column += (point.x >= high.x ? 1 : 0) - (point.x < low.x ? 1 : 0);
  cell.row += (point.y >= high.y ? 1 : 0) - (point.y < low.y ? 1 : 0);
  return contains(cell) ? std::optional(cell) : std::nullopt;
}

Box2 TileGrid::reach_of(Cell cell) const {
  return {corner(cell) + tile_set_.overhang.min,
          corner({cell.column + 1, cell.row + 1}) + tile_set_.overhang.max};
}

Box2 TileGrid::bounds() const { return merged(reach_of({}), reach_of({columns_ - 1, rows_ - 1})); }

// The region in cells from the origin, widened by the tiles' overhang and by the rounding.
Box2 TileGrid::in_cells(const Box2& region) const {
  const auto convert = [&](Vec2 point, double outward) {
    const Vec2 slack = (abs(point) + abs(origin_) + cell_size_) * (outward * rounding_share);
    return multiply(point - origin_ + slack, cells_per_unit_);
  };
  return {convert(region.min - tile_set_.overhang.max, -1),
          convert(region.max - tile_set_.overhang.min, 1)};
}

CellRange TileGrid::cells_near(const Box2& region) const {
  const Box2 box = in_cells(region);
  const IndexRange across(box.min.x, box.max.x, columns_);
  const IndexRange down(box.min.y, box.max.y, rows_);
  return {{across.first, down.first}, {across.last, down.last}};
}

bool TileGrid::visit_cell(const Placement<2>& at, Cell cell, Tile tile,
                          PieceVisitor<2> visit) const {
  const TileShape& tile_shape = tile_set_.by_tile[tile];
  if (tile_shape.full) {
    const Vec2 a = multiply(corner(cell), at.scale);
    const Vec2 b = multiply(corner({cell.column + 1, cell.row + 1}), at.scale);
    return visit({convex_box(at.frame, Box2{min(a, b), max(a, b)}), {0, index_of(cell), tile}, {}});
  }
  Frame<2> frame = at.frame;
  frame.origin = at.to_world(corner(cell));
  for (const Piece<2>& piece : tile_shape.pieces) {
    const PieceLabel label = {piece.label.part, index_of(cell), tile};
    if (!visit({placed(piece.convex, frame), label, frame.direction_to_world(piece.front)})) {
      return false;
    }
  }
  return true;
}

bool TileGrid::visit(const Placement<2>& at, const Box2& region, PieceVisitor<2> visit) const {
  return each_cell(at.to_local(region),
                   [&](Cell cell, Tile tile) { return visit_cell(at, cell, tile, visit); });
}

// A grid traversal for a box: it goes through the columns or rows along the main axis of motion one
// by one, and in each visits the cells that the box covers while it is there.
void TileGrid::traverse(const Placement<2>& at, const Box2& box, Vec2 direction, double distance,
                        FunctionRef<double(Cell, Tile)> visit) const {
  const Vec2 rate = multiply(at.direction_to_local(direction), cells_per_unit_);
  const int along = abs(rate.x) >= abs(rate.y) ? 0 : 1;
  const int aside = 1 - along;
  const std::int32_t counts[] = {columns_, rows_};
  Box2 start = in_cells(at.to_local(box));
  // Covers the rounding of the steps below.
  start = inflated(start, rounding_share * (magnitude(start) + counts[along]));
  const double pace = abs(rate[along]) > 0 ? 1 / abs(rate[along]) : 0;  // Distance for each line.
  const double ahead = pace > 0 ? infinity : 0;
  const bool backward = rate[along] < 0;
  const IndexRange lines(start.min[along] - (backward ? ahead : 0),
                         start.max[along] + (backward ? 0 : ahead), counts[along]);
  for (std::int32_t step = 0; step <= lines.last - lines.first; ++step) {
    const std::int32_t line = lines.in_order(step, rate[along]);
    const double before = line - start.max[along];
    const double beyond = line + 1 - start.min[along];
    const double enter = max((backward ? -beyond : before) * pace, 0);
    if (enter > distance) return;
    const double from = enter * rate[aside];
    const double to = min((backward ? -before : beyond) * pace, distance) * rate[aside];
    const IndexRange cells(start.min[aside] + min(from, to), start.max[aside] + max(from, to),
                           counts[aside]);
    if (rate[aside] >= 0 && cells.first == counts[aside]) return;
    if (rate[aside] <= 0 && cells.last < 0) return;
    for (std::int32_t i = 0; i <= cells.last - cells.first; ++i) {
      const std::int32_t index = cells.in_order(i, rate[aside]);
      const Cell cell = along == 0 ? Cell{line, index} : Cell{index, line};
      if (tile(cell) == tile::empty) continue;
      distance = visit(cell, tile(cell));
      if (distance < 0) return;
    }
  }
}

void TileGrid::visit_along(const Placement<2>& at, const Box2& box, Vec2 direction, double distance,
                           PathVisitor<2> visit) const {
  traverse(at, box, direction, distance, [&](Cell cell, Tile tile) {
    visit_cell(at, cell, tile, [&](const Piece<2>& piece) {
      distance = visit(piece);
      return distance >= 0;
    });
    return distance;
  });
}

Shape2 TileGrid::rescaled(const ShapeData<2>& data) const {
  Result<TileSet> tile_set = make_tile_set(cell_size_, custom_, data.b);
  if (!tile_set) return failed_shape<2>(tile_set.error());
  ShapeData<2> copy = data;
  copy.shared = SharedRef(copied(*std::move(tile_set)));
  return ShapeAccess::shape(copy);
}

TileGrid* TileGrid::copied(TileSet tile_set) const {
  auto* copy = create<TileGrid>(def(), std::move(tile_set));
  copy->fingerprint = fingerprint;
  copy->edits_ = edits_;
  return copy;
}

TileGrid& TileGrid::unshared(Shape2& shape) {
  const TileGrid* grid = tile_grid_in(shape);
  if (grid->users.load(std::memory_order_acquire) % snapshot_user > 1) {
    ShapeData<2> copy = ShapeAccess::data(shape);
    grid = grid->copied(grid->tile_set_);
    copy.shared = SharedRef(grid);
    shape = ShapeAccess::shape(copy);
  }
  return *const_cast<TileGrid*>(grid);  // No other shape can see it change.
}

void TileGrid::set_tile(Shape2& shape, Cell cell, Tile tile) {
  TileGrid& grid = unshared(shape);
  grid.edits_.note(grid.tiles_, grid.index_of(cell) / TilePage::size, new_stamp());
  grid.tiles_[grid.index_of(cell)] = tile;
}

void TileGrid::set_page(Shape2& shape, const TilePage& page, std::uint64_t stamp) {
  TileGrid& grid = unshared(shape);
  grid.edits_.note(grid.tiles_, page.number, stamp);
  const std::size_t first = std::size_t{page.number} * TilePage::size;
  std::copy_n(page.tiles.begin(), std::min(grid.tiles_.size() - first, page.tiles.size()),
              &grid.tiles_[first]);
}

}  // namespace detail

Result<Shape2> make_tile_grid(const TileGridDef& grid) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = detail::check_layout(grid)) return error;
  if (const Error error = detail::check_tiles(grid)) return error;
  Result<detail::TileSet> tile_set = detail::make_tile_set(grid.cell_size, grid.shapes, {1, 1});
  if (!tile_set) return tile_set.error();
  auto* made = detail::create<detail::TileGrid>(grid, *std::move(tile_set));
  return detail::composite_shape<2>(made, detail::fingerprint(made->def()));
}

Result<TileGridDef> tile_grid_of(const Shape2& grid) {
  if (const Error error = grid.error()) return error;
  const detail::TileGrid* found = detail::tile_grid_in(grid);
  if (found == nullptr) return detail::not_a_grid;
  return found->def();
}

}  // namespace surefoot
