// The crowd's kernels on integers and doubles, which `Lanes` lacks. This is the portable reference,
// and integer_kernels_avx2.inl must give the same results. `CrowdKernels` describes those without a
// comment.

// Which of the first `count` entries have units.
Mask with_units(const std::uint32_t* slots, int count) {
  float each[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    each[lane] = lane < count && slots[lane] != no_unit ? 1 : 0;
  }
  return splat(0) < load(each);
}

void find_entries(const double* points, const UnitTier& tier, std::uint32_t begin,
                  std::uint32_t end, std::uint32_t* entries, double (&bounds)[4]) {
  for (std::uint32_t i = begin; i < end; ++i) entries[i] = entry_of(points, tier, i, bounds);
}

void prefix_sum(std::uint32_t* numbers, std::uint32_t count, std::uint32_t first) {
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t number = numbers[i];
    numbers[i] = first;
    first += number;
  }
}

// Sets each unit's `subcell_of`.
void find_subcells(const double* points, const UnitTier& tier, std::uint32_t begin,
                   std::uint32_t end, std::uint32_t* subcells) {
  for (std::uint32_t i = begin; i < end; ++i) subcells[i] = subcell_of(points, tier, i);
}

// Puts the neighbours of the `count` units from `first` in the sets of their lanes. Returns the
// lanes whose neighbours in some row span more than eight entries. Their sets are left empty.
unsigned search_rows(const std::uint32_t* subcells, std::uint32_t first, int count,
                     const Rows& rows, std::int32_t limit, NeighbourSets& sets) {
  sets = {};
  unsigned too_long = 0;
  for (int lane = 0; lane < count; ++lane) {
    for (int row = 0; row < 3; ++row) {
      unsigned near = 0;
      for (std::uint32_t i = 0; i < rows.counts[row]; i += lane_count) {
        near |= points_within(subcells + rows.firsts[row] + i, subcells[first + lane], limit) << i;
      }
      near &= (1U << rows.counts[row]) - 1;
      if (row == 1) near &= ~(1U << (first + lane - rows.firsts[row]));
      const int skipped = first_lane(near | 1U << longest_row);
      if (near >> skipped >> lane_count != 0) too_long |= 1U << lane;
      sets.firsts[row][lane] = rows.firsts[row] + skipped;
      sets.members[lane] |= near >> skipped << row * lane_count;
    }
    if ((too_long >> lane & 1) != 0) sets.members[lane] = 0;
  }
  return too_long;
}

// Lists each lane's neighbours down its column of `indices`, and sets its count. Returns the
// greatest count. Below a lane's last neighbour it may write zeros.
int list_neighbours(const NeighbourSets& sets, std::uint32_t (*indices)[lane_count], int* counts) {
  int rounds = 0;
  for (int lane = 0; lane < lane_count; ++lane) {
    int count = 0;
    for (unsigned left = sets.members[lane]; left != 0; left &= left - 1) {
      const int bit = first_lane(left);
      indices[count++][lane] = sets.firsts[bit / lane_count][lane] + bit % lane_count;
    }
    counts[lane] = count;
    rounds = count > rounds ? count : rounds;
  }
  return rounds;
}

// Which of the first `count` ranges hold a tile.
unsigned with_tiles(const TileLookup& grid, const CellRanges& cells, int count) {
  unsigned lanes = 0;
  for (int lane = 0; lane < count; ++lane)
    lanes |= unsigned{any_tile(grid, cells, lane) != 0} << lane;
  return lanes;
}

void add_moves(const UnitArrays& units, std::uint32_t begin, std::uint32_t end, double limit,
               double* ends) {
  for (std::uint32_t i = begin; i < end; ++i) add_move(units, i, limit, ends);
}
