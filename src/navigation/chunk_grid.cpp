#include "navigation/chunk_grid.hpp"

#include <algorithm>

#include "base/checksum.hpp"

namespace surefoot::detail {
namespace {

// One more cell on each side of a chunk gives the links that leave it.
constexpr std::int32_t padded_side = chunk_side + 2;
// The work of rasterizing a chunk by the fast path; or else, and for each cell in or beside a wall.
constexpr std::int32_t whole_cells_work = 60, open_chunk_work = 150, work_beside_wall = 3;

}  // namespace

Cell GridLayout::cell_at(Vec2 point) const {
  const auto number = [this](double offset) {
    return static_cast<std::int32_t>(std::floor(clamp(offset / cell_size, -max_cell, max_cell)));
  };
  return {number(point.x - origin.x), number(point.y - origin.y)};
}

WallSurvey::WallSurvey(const Bodies<2>& bodies, std::uint32_t mask) : blocked_by(mask) {
  std::uint32_t lowest = UINT32_MAX;
  int count = 0;
  bodies.visit_solids(inflated(Box2{}, beyond_any_body), mask, [&](const Body<2>& body) {
    bounds = merged(bounds, bodies.proxy(body.id.index).bounds);
    ++count;
    const TileGrid* grid = tile_grid_in(body.shape);
    if (grid == nullptr || body.id.index > lowest) return true;
    const Placement<2> at = placement_of(body.shape, body.pose);
    if (!at.only_translated()) return true;
    lowest = body.id.index;
    tile_origin = grid->origin() + at.frame.origin;
    tile_size = smallest(grid->cell_size());
    only_whole_tiles = grid->def().shapes.empty() && tile_size == largest(grid->cell_size());
    return true;
  });
  only_whole_tiles = only_whole_tiles && count == 1;
}

GridLayout WallSurvey::layout(double radius, Vec2 near) const {
  // In radii. Walls that keep to no grid need finer cells than tiles do.
  const double largest_cell = tile_size == 0 ? 1.5 : only_whole_tiles ? 8 : 4;
  double cell_size = tile_size > 0 ? tile_size : 1;
  while (cell_size > largest_cell * radius) cell_size /= 2;
  while (cell_size <= (tile_size > 0 ? 0.25 : 0.75) * radius) cell_size *= 2;
  // All orders within this distance share an origin, and so their chunks.
  const double period = cell_size * (1 << 20);
  const Vec2 periods = (near - tile_origin) / period;
  const Vec2 nearest = {std::floor(periods.x + 0.5), std::floor(periods.y + 0.5)};
  return {tile_origin + nearest * period, cell_size, radius, blocked_by};
}

double WallSurvey::size_class(double radius) const {
  // A radius is a float, and may have been rounded up.
  const double diameter = 2 * radius * (1 - 1e-6);
  if (tile_size > 0 && diameter > tile_size) return std::ceil(diameter / tile_size) * tile_size;
  double size = tile_size > 0 ? tile_size : 1;
  while (size >= 2 * diameter) size /= 2;
  while (size < diameter) size *= 2;
  return size;
}

std::uint32_t ChunkIndex::add(Cell chunk) {
  const auto number = static_cast<std::uint32_t>(chunks_.size());
  chunks_.push_back(chunk);
  std::uint32_t first = number;
  if (2 * chunks_.size() > table_.size()) {
    table_.assign(std::max<std::size_t>(2 * table_.size(), 16), none);
    first = 0;
  }
  for (; first <= number; ++first) table_[slot_of(chunks_[first])] = first;
  return number;
}

void ChunkGrid::update(const Bodies<2>& bodies) {
  bodies_ = &bodies;
  // All that rasterizing a chunk reads; see `WalkableGrid::reach`.
  const double margin = layout_.radius + 4 * layout_.cell_size;
  const auto forget = [&](const ChangeLog<2>::Change& change) {
    const Box2 region = inflated(change.region, margin);
    const CellRange range = {chunk_of(layout_.cell_at(region.min)),
                             chunk_of(layout_.cell_at(region.max))};
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (is_within(index_.chunks()[i], range)) chunks_[i].is_current = false;
    }
  };
  if (!bodies.changes().visit_since(seen_revision_, layout_.blocked_by, forget)) {
    for (std::size_t i = 0; i < chunks_.size(); ++i) chunks_[i].is_current = false;
  }
  seen_revision_ = bodies.changes().revision();
}

const ChunkGrid::Chunk& ChunkGrid::chunk(Cell at) {
  std::uint32_t number = index_.find(at);
  if (number == ChunkIndex::none) {
    number = index_.add(at);
    chunks_.emplace_back();
  }
  if (!chunks_[number].is_current) rasterize(at, chunks_[number]);
  return chunks_[number];
}

// The fast path for most tile maps: every wall fills whole cells, and a unit fits in one. It gives
// what `WalkableGrid` does. Returns false if the walls are of another kind.
bool ChunkGrid::rasterize_whole_cells(const Box2& region, Chunk& chunk) const {
  // In cells. It is under `wall_tolerance`, since a cell is at most 8 radii.
  constexpr double alignment_epsilon = 1e-7;
  const Walls walls(*bodies_, region, layout_.blocked_by);
  if (2 * layout_.radius > layout_.cell_size ||
      walls.needed_in(region, layout_.blocked_by) != WallSet::fast_grids) {
    return false;
  }
  bool is_aligned = true;
  const auto nearest_line = [&](double offset) {
    const double cells = clamp(offset / layout_.cell_size, 0, padded_side);
    const auto line = static_cast<std::int32_t>(cells + alignment_epsilon);
    is_aligned = is_aligned && abs(cells - line) < alignment_epsilon;
    return line;
  };
  std::array<std::uint32_t, padded_side> solid = {};  // A bit for each column.
  walls.visit(
      region, layout_.blocked_by, WallSet::fast_grids,
      [&](const Box2& box) {
        const Vec2 low = box.min - region.min, high = box.max - region.min;
        const std::uint32_t columns = (1U << nearest_line(high.x)) - (1U << nearest_line(low.x));
        const std::int32_t end = nearest_line(high.y);
        for (std::int32_t row = nearest_line(low.y); row < end; ++row) solid[row] |= columns;
      },
      [&](const Piece<2>&) { return is_aligned = false; });
  if (!is_aligned) return false;
  for (std::int32_t i = 0; i < chunk_side * chunk_side; ++i) {
    const auto is_open = [&](Cell step) {
      return ~solid[i / chunk_side + 1 + step.row] >> (i % chunk_side + 1 + step.column) & 1;
    };
    std::uint32_t open = 0;
    for (std::uint32_t dir = 0; dir < 8; ++dir) open |= is_open(directions[dir]) << dir;
    // A diagonal step needs the cells on both sides too.
    const std::uint32_t links = open & (0x55 | (open << 1 & (open >> 1 | open << 7)));
    const Anchor anchor = open == 0xff ? Anchor::open_center : Anchor::center;
    chunk.anchors[i] = is_open({}) != 0 ? anchor : Anchor::none;
    chunk.links[i] = static_cast<std::uint8_t>(links * is_open({}));
  }
  chunk.work = whole_cells_work;
  return true;
}

void ChunkGrid::rasterize_any_walls(const Box2& region, Chunk& chunk) const {
  WalkableGrid grid({region, layout_.cell_size, layout_.radius, layout_.blocked_by}, padded_side,
                    padded_side);
  grid.rasterize(*bodies_, region, [](std::uint32_t) {});
  chunk.work = open_chunk_work;
  for (std::int32_t i = 0; i < chunk_side * chunk_side; ++i) {
    const std::uint32_t cell = grid.index_of({i % chunk_side + 1, i / chunk_side + 1});
    chunk.anchors[i] = grid.anchor(cell);
    chunk.links[i] = static_cast<std::uint8_t>(grid.links(cell));
    if (chunk.anchors[i] != Anchor::open_center) chunk.work += work_beside_wall;
  }
}

void ChunkGrid::rasterize(Cell at, Chunk& chunk) const {
  const Vec2 corner =
      layout_.position({at.column * chunk_side - 2, at.row * chunk_side - 2}, Anchor::corner);
  const Box2 region = {corner, corner + splat<2>(padded_side * layout_.cell_size)};
  if (!rasterize_whole_cells(region, chunk)) rasterize_any_walls(region, chunk);
  chunk.checksum = static_cast<std::uint32_t>(checksum(
      std::as_bytes(std::span(chunk.links)), checksum(std::as_bytes(std::span(chunk.anchors)))));
  chunk.is_current = true;
}

}  // namespace surefoot::detail
