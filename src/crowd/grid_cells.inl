// The cells of the spatial hash and of tile grids, for one unit at a time.

int lanes_before(std::uint32_t first, std::uint32_t end) {
  return end - first < lane_count ? static_cast<int>(end - first) : lane_count;
}

std::uint32_t subcell_of(const double* points, const UnitTier& tier, std::size_t unit) {
  const auto along = [&](std::size_t axis) {
    return static_cast<std::uint32_t>(subcell_along(tier, points[2 * unit + axis]));
  };
  return (along(0) & 0xffff) | along(1) << 16;
}

SUREFOOT_INLINE std::uint32_t entry_of(const double* points, const UnitTier& tier, std::size_t unit,
                                       double (&bounds)[4]) {
  const double* at = points + 2 * unit;
  for (int axis = 0; axis < 2; ++axis) {
    bounds[axis] = at[axis] < bounds[axis] ? at[axis] : bounds[axis];
    bounds[axis + 2] = at[axis] > bounds[axis + 2] ? at[axis] : bounds[axis + 2];
  }
  return table_entry(tier, at[0], at[1]);
}

SUREFOOT_INLINE void add_move(const UnitArrays& units, std::size_t unit, double limit,
                              double* ends) {
  const float move[] = {units.move_x[unit], units.move_y[unit]};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double end = units.points[2 * unit + axis] + move[axis];
    const double above = end > -limit ? end : -limit;
    ends[2 * unit + axis] = above < limit ? above : limit;
  }
}

// Three runs of units: those in the rows of cells above a pack, at it and below it.
struct Rows {
  std::uint32_t firsts[3], counts[3];
  std::uint32_t longest;
};

constexpr std::uint32_t longest_row = 28;
static_assert(longest_row <= unit_padding);

// For each lane, its neighbours among three runs of eight units.
struct NeighbourSets {
  std::uint32_t firsts[3][lane_count];
  std::uint32_t members[lane_count];  // Eight bits for each run.
};

// Columns and rows, within the grid. A range that is wholly outside it has its last before its
// first.
struct CellRanges {
  float first[2][lane_count], last[2][lane_count];
};

SUREFOOT_INLINE unsigned any_tile(const TileLookup& grid, const CellRanges& cells, int lane) {
  const auto to_int = [](float cell) { return static_cast<std::ptrdiff_t>(cell); };
  const std::ptrdiff_t left = to_int(cells.first[0][lane]);
  const std::ptrdiff_t top = to_int(cells.first[1][lane]);
  const std::ptrdiff_t across = to_int(cells.last[0][lane]) - left;
  const std::ptrdiff_t down = to_int(cells.last[1][lane]) - top;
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
