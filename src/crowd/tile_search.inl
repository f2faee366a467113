// Finds the few units whose moves come near a tile, so that the rest can skip the wall slide.

SUREFOOT_INLINE CellRanges cells_near(const UnitArrays& units, std::uint32_t first,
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

void find_tiles(const UnitArrays& units, std::uint32_t begin, std::uint32_t end,
                const TileLookup& grid, float radii, std::uint64_t* found) {
  double origins[2 * lane_count];
  for (int i = 0; i < 2 * lane_count; ++i) origins[i] = grid.origin[i % 2];
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const CellRanges cells = cells_near(units, first, grid, origins, radii);
    const std::uint64_t near = with_tiles(grid, cells, lanes_before(first, end));
    found[(first - begin) / 64] |= near << (first - begin) % 64;
  }
}
