// Lists the neighbours of each unit of a pack from the spatial hash, testing eight candidates at a
// time. Avoidance then handles the first neighbour of every list together, then the second, and so
// on.

// The neighbours that have been found for each of eight units and not yet handled.
struct Neighbours {
  static constexpr int capacity = 3 * lane_count;

  LaneIndices indices[capacity + lane_count];  // Past a lane's count, any valid index.
  int counts[lane_count];
  int longest;
};

// The lanes in which neither of the two units passes through the other.
Mask collide(const UnitArrays& units, std::uint32_t first, const LaneIndices& indices) {
  float collides[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    const UnitMasks &a = units.masks[first + lane], &b = units.masks[indices[lane]];
    collides[lane] = ((a.passes_through & b.layers) | (b.passes_through & a.layers)) == 0 ? 1 : 0;
  }
  return splat(0) < load(collides);
}

// Avoids all listed neighbours, and empties the lists.
void avoid_listed(const UnitArrays& units, Neighbours& found, Pack& pack) {
  float counts[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    counts[lane] = static_cast<float>(found.counts[lane]);
    found.counts[lane] = 0;
  }
  const int longest = found.longest;
  found.longest = 0;
  HalfPlane planes[Neighbours::capacity + lane_count + 1];
  // In a loop of their own, the square roots and divisions overlap.
  NeighbourOffset offsets[Neighbours::capacity + lane_count];
  for (int i = 0; i < longest; ++i) offsets[i] = offset_to(units, pack, found.indices[i]);
  for (int i = 0; i < longest; ++i) {
    Mask listed = splat(static_cast<float>(i)) < load(counts);
    if (units.masks != nullptr) listed = listed & collide(units, pack.first, found.indices[i]);
    planes[i] = avoid(units, found.indices[i], offsets[i], listed, pack);
  }
  planes[longest] = {pack.own.wall, splat(0)};
  give_way(pack);
  pack.step = solve_half_planes(pack.step, length(pack.step), planes, longest + 1);
}

// The first of the three by three cells around a unit.
std::uint32_t corner_bucket(const UnitArrays& units, const UnitTier& tier, std::size_t unit) {
  return bucket_of(tier, cell_along(tier, units.points[2 * unit]) - 1,
                   cell_along(tier, units.points[2 * unit + 1]) - 1);
}

float reach_into(const UnitTier& tier, float radius) {
  return radius * (1 + unit_look_ahead) + tier.max_radius;
}

// The `limit` of `points_within` for a reach. Past the range of 16 bits it lets every point
// through.
std::int32_t subcell_limit(const UnitTier& tier, float reach) {
  constexpr double rounding = 1.5;  // Up to a subcell along each axis.
  const double subcells = reach * tier.subcells_per_unit + rounding;
  return subcells < 0x7fff ? static_cast<std::int32_t>(subcells * subcells) + 1 : 0x7fffffff;
}

// The fast path. A pack's units are consecutive in the table, so all their neighbours are in three
// runs, one for each row of cells. Returns false if those are long, wrap around the table, or might
// overlap.
SUREFOOT_INLINE bool find_rows(const UnitArrays& units, const UnitTier& tier, std::uint32_t first,
                               int count, Rows& rows) {
  const std::uint32_t* table = units.starts + tier.table;
  const std::uint32_t corner = corner_bucket(units, tier, first);
  const std::uint32_t buckets =
      ((corner_bucket(units, tier, first + count - 1) - corner) & tier.mask) + 3;
  if (buckets * 5 > tier.mask) return false;
  rows.longest = 0;
  for (std::uint32_t row = 0; row < 3; ++row) {
    const std::uint32_t bucket = (corner + row * tier.row_stride) & tier.mask;
    if (bucket + buckets > tier.mask) return false;
    rows.firsts[row] = table[bucket];
    rows.counts[row] = table[bucket + buckets] - table[bucket];
    rows.longest = rows.counts[row] > rows.longest ? rows.counts[row] : rows.longest;
  }
  return rows.longest <= longest_row;
}

// Lists the neighbours of one unit of a pack in one tier, however many they are.
class LongSearch {
 public:
  LongSearch(const UnitArrays& units, const UnitTier& tier, int lane, Neighbours& found, Pack& pack)
      : units_(units),
        tier_(tier),
        found_(found),
        pack_(pack),
        lane_(lane),
        unit_(pack.first + lane),
        reach_(reach_into(tier, units.traits[unit_].radius)),
        subcell_(subcell_of(units.points, tier, unit_)),
        limit_(subcell_limit(tier, reach_)) {}

  void in_own_tier() {
    const std::uint32_t corner = corner_bucket(units_, tier_, unit_);
    for (std::uint32_t row = 0; row < 3; ++row) {
      visit_buckets(tier_, units_.starts, (corner + row * tier_.row_stride) & tier_.mask, 3,
                    [this](std::uint32_t begin, std::uint32_t end) { sample(begin, end); });
    }
  }

  void in_other_tier() {
    const double* at = units_.points + 2 * std::size_t{unit_};
    visit_runs(tier_, units_.starts, at[0] - reach_, at[1] - reach_, at[0] + reach_, at[1] + reach_,
               [this](std::uint32_t begin, std::uint32_t end) { look_through(begin, end); });
  }

 private:
  // Tests the first `count` of the eight units from `first`. A full list is handled at once.
  void look_at(std::uint32_t first, std::uint32_t count) {
    const std::uint32_t own_lane = unit_ - first < lane_count ? unit_ - first : lane_count;
    unsigned near = ((1U << (count < lane_count ? count : lane_count)) - 1) & ~(1U << own_lane) &
                    points_within(units_.subcells + first, subcell_, limit_);
    int listed = found_.counts[lane_];
    for (; near != 0; near &= near - 1) found_.indices[listed++][lane_] = first + first_lane(near);
    found_.counts[lane_] = listed;
    found_.longest = listed > found_.longest ? listed : found_.longest;
    if (listed > Neighbours::capacity) avoid_listed(units_, found_, pack_);
  }

  void look_through(std::uint32_t begin, std::uint32_t end) {
    for (; begin < end; begin += lane_count) look_at(begin, end - begin);
  }

  void sample(std::uint32_t begin, std::uint32_t end) {
    // This many fit in three cells only in a pile. A sample of them pushes the unit out as well as
    // all would.
    constexpr std::uint32_t piled_run = 64;
    if (end - begin <= piled_run) {
      look_through(begin, end);
      return;
    }
    const std::uint32_t quarter = (end - begin) / 4;
    for (std::uint32_t part = 0; part < 4; ++part) {
      look_at(begin + part * quarter + unit_ % (quarter - lane_count + 1), lane_count);
    }
  }

  const UnitArrays& units_;
  const UnitTier& tier_;
  Neighbours& found_;
  Pack& pack_;
  int lane_;
  std::uint32_t unit_;
  float reach_;
  std::uint32_t subcell_;
  std::int32_t limit_;
};

// For the first `count` units of the pack. `found` is empty before and after. `limit` is for the
// tier's largest units.
SUREFOOT_INLINE void avoid_neighbours(const UnitArrays& units, const UnitTier& tier, int count,
                                      std::int32_t limit, Neighbours& found, Pack& pack) {
  unsigned in_long_rows = (1U << count) - 1;
  if (Rows rows; find_rows(units, tier, pack.first, count, rows)) {
    NeighbourSets sets;
    in_long_rows = search_rows(units.subcells, pack.first, count, rows, limit, sets);
    found.longest = list_neighbours(sets, found.indices, found.counts);
  }
  for (; in_long_rows != 0; in_long_rows &= in_long_rows - 1) {
    LongSearch(units, tier, first_lane(in_long_rows), found, pack).in_own_tier();
  }
  for (const UnitTier* other = units.tiers; other != units.tiers + units.tier_count; ++other) {
    for (int lane = 0; other != &tier && lane < count; ++lane) {
      LongSearch(units, *other, lane, found, pack).in_other_tier();
    }
  }
  avoid_listed(units, found, pack);
}
