// Finds the few units whose moves the tiles may have a say in.

// Columns and rows, within the grid. A range that is wholly outside it has its last before its
// first.
struct CellRanges {
  float first[2][lane_count], last[2][lane_count];
};

SUREFOOT_FLAT CellRanges cells_near(const UnitArrays& units, std::uint32_t first,
                                    const TileLookup& grid, const double* origins, float radii) {
  const auto [x, y] = gather_offsets(units.points + 2 * std::size_t{first}, in_order, origins);
  const Lanes reach = own_traits(units, first).row[0] * splat(radii) +
                      length({load(units.move_x + first), load(units.move_y + first)});
  CellRanges cells;
  const auto along = [&](int axis, Lanes at) {
    const Lanes margin = reach * splat(1 + 0x1p-20F) + splat(grid.margin[axis]);
    const Lanes scale = splat(grid.cells_per_unit[axis]);
    const Lanes size = splat(static_cast<float>(grid.size[axis]));
    store(cells.first[axis], clamp((at - margin) * scale, splat(0), size));
    store(cells.last[axis], clamp((at + margin) * scale, splat(-1), size - splat(1)));
  };
  along(0, x);
  along(1, y);
  return cells;
}

SUREFOOT_FLAT unsigned any_tile(const TileLookup& grid, const CellRanges& cells, int lane) {
  const auto whole = [](float cell) { return static_cast<std::ptrdiff_t>(cell); };
  const std::ptrdiff_t left = whole(cells.first[0][lane]);
  const std::ptrdiff_t top = whole(cells.first[1][lane]);
  const std::ptrdiff_t across = whole(cells.last[0][lane]) - left;
  const std::ptrdiff_t down = whole(cells.last[1][lane]) - top;
  const std::ptrdiff_t columns = grid.size[0];
  const std::ptrdiff_t corner = top * columns + left;
  // Most units cover at most two cells each way, and then the corners are all there is.
  if (static_cast<std::size_t>(across | down) <= 1) {
    const std::uint16_t* upper = grid.tiles + corner;
    const std::uint16_t* lower = upper + (columns & -down);
    return upper[0] | upper[across] | lower[0] | lower[across];
  }
  unsigned any = 0;
  for (std::ptrdiff_t row = 0; row <= down; ++row) {
    for (std::ptrdiff_t column = 0; column <= across; ++column) {
      any |= grid.tiles[corner + row * columns + column];
    }
  }
  return any;
}

void find_tiles(const UnitArrays& units, std::uint32_t begin, std::uint32_t end,
                const TileLookup& grid, float radii, std::uint32_t* found) {
  double origins[2 * lane_count];
  for (int i = 0; i < 2 * lane_count; ++i) origins[i] = grid.origin[i % 2];
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const CellRanges cells = cells_near(units, first, grid, origins, radii);
    for (int lane = 0; lane < lanes_before(first, end); ++lane) {
      found[first - begin + lane] |= any_tile(grid, cells, lane);
    }
  }
}
