// Plans the moves of eight units at a time: lists the neighbours of each, eight candidates at a
// time, and then meets the first of every list, the second, and so on.

namespace crowd {

#include "simd/crowd_lanes.inl"
// The rules build on those,
#include "simd/crowd_rules.inl"
// and detours on the rules.
#include "simd/crowd_detours.inl"

// The neighbours that have been found for each of eight units and not yet met.
struct Neighbours {
  static constexpr int capacity = 24;

  std::uint32_t places[lane_count][capacity + lane_count];
  int counts[lane_count];
};

// Meets all who are listed, and empties the lists.
void meet_listed(const UnitArrays& units, Neighbours& found, Pack& pack) {
  float counts[lane_count];
  int longest = 0;
  for (int lane = 0; lane < lane_count; ++lane) {
    counts[lane] = static_cast<float>(found.counts[lane]);
    longest = found.counts[lane] > longest ? found.counts[lane] : longest;
    found.counts[lane] = 0;
  }
  MoveLimit limits[Neighbours::capacity + lane_count + 1];
  // In a loop of their own, the square roots and divisions overlap.
  Sighting sightings[Neighbours::capacity + lane_count];
  for (int i = 0; i < longest; ++i) {
    for (int lane = 0; lane < lane_count; ++lane) sightings[i].places[lane] = found.places[lane][i];
    measure(units, pack, sightings[i]);
  }
  for (int i = 0; i < longest; ++i) {
    limits[i] = meet(units, sightings[i], splat(static_cast<float>(i)) < load(counts), pack);
  }
  limits[longest] = {{load(units.wall_x + pack.first), load(units.wall_y + pack.first)}, splat(0)};
  pack.step = within_limits(pack.step, pack.stride, limits, longest + 1);
}

// Lists the neighbours of one unit of a pack.
struct NeighbourSearch {
  // Which of the eight units from `first` are.
  SUREFOOT_FLAT unsigned within_reach(std::uint32_t first) const {
    const LaneVector to = {offsets(units.x + first, x), offsets(units.y + first, y)};
    return bits(dot(to, to) < reach_squared);
  }

  // Looks at the first `count` of the eight units from `first`. A full list is met at once.
  SUREFOOT_FLAT void look_at(std::uint32_t first, std::uint32_t count) {
    const std::uint32_t own_lane = unit - first < lane_count ? unit - first : lane_count;
    const unsigned others =
        ((1U << (count < lane_count ? count : lane_count)) - 1) & ~(1U << own_lane);
    listed +=
        list_lanes(within_reach(first) & others, first, found.places[unit - pack.first] + listed);
    if (listed <= Neighbours::capacity) return;
    found.counts[unit - pack.first] = listed;
    meet_listed(units, found, pack);
    listed = 0;
  }

  // An empty run is looked at too: that costs less than guessing wrong which are.
  SUREFOOT_FLAT void look_through(std::uint32_t begin, std::uint32_t end) {
    do {
      look_at(begin, end - begin);
      begin += lane_count;
    } while (begin < end);
  }

  float reach_into(const UnitTier& tier) {
    const float reach = units.traits[unit].radius * (1 + unit_look_ahead) + tier.max_radius;
    reach_squared = splat(reach * reach);
    return reach;
  }

  // Nearly always each of the three rows is one run of up to eight, and the list has room for all.
  SUREFOOT_FLAT bool search_short_rows(const UnitTier& tier, std::uint32_t corner) {
    static_assert(3 * lane_count <= Neighbours::capacity);
    const std::uint32_t* table = units.starts + tier.table;
    const std::uint32_t slots[] = {corner, (corner + tier.row_stride) & tier.mask,
                                   (corner + 2 * tier.row_stride) & tier.mask};
    if (((slots[0] + 2) | (slots[1] + 2) | (slots[2] + 2)) > tier.mask) return false;
    const std::uint32_t firsts[] = {table[slots[0]], table[slots[1]], table[slots[2]]};
    const std::uint32_t counts[] = {table[slots[0] + 3] - firsts[0],
                                    table[slots[1] + 3] - firsts[1],
                                    table[slots[2] + 3] - firsts[2]};
    if (((counts[0] + 7) | (counts[1] + 7) | (counts[2] + 7)) >= 2 * lane_count) return false;
    const auto near = [&](int row) {
      return within_reach(firsts[row]) & ((1U << counts[row]) - 1);
    };
    const unsigned lanes[] = {near(0), near(1) & ~(1U << (unit - firsts[1])), near(2)};
    std::uint32_t* const list = found.places[unit - pack.first];
    for (int row = 0; row < 3; ++row) listed += list_lanes(lanes[row], firsts[row], list + listed);
    return true;
  }

  SUREFOOT_FLAT void search_own(const UnitTier& tier) {
    // So many fit in three cells only in a pile. A sample of them tells the way out as well as all.
    constexpr std::uint32_t piled_run = 64;
    reach_into(tier);
    const std::uint32_t corner = table_slot(tier, cell_along(tier, x) - 1, cell_along(tier, y) - 1);
    if (search_short_rows(tier, corner)) return;
    for (std::uint32_t row = 0; row < 3; ++row) {
      visit_slots(tier, units.starts, (corner + row * tier.row_stride) & tier.mask, 3,
                  [this](std::uint32_t begin, std::uint32_t end) {
                    if (end - begin <= piled_run) {
                      look_through(begin, end);
                    } else {
                      sample(begin, end);
                    }
                  });
    }
  }

  void sample(std::uint32_t begin, std::uint32_t end) {
    const std::uint32_t quarter = (end - begin) / 4;
    for (std::uint32_t part = 0; part < 4; ++part) {
      look_at(begin + part * quarter + unit % (quarter - lane_count + 1), lane_count);
    }
  }

  void search_other(const UnitTier& tier) {
    const double reach = reach_into(tier);
    visit_runs(tier, units.starts, x - reach, y - reach, x + reach, y + reach,
               [this](std::uint32_t begin, std::uint32_t end) {
                 if (begin < end) look_through(begin, end);
               });
  }

  const UnitArrays& units;
  Neighbours& found;
  Pack& pack;
  std::uint32_t unit;
  double x, y;
  int listed = 0;
  Lanes reach_squared = splat(0);
};

// The places after the first `count` may be another thread's.
Lanes load_first(const float* from, int count) {
  if (count == lane_count) return load(from);
  float all[lane_count] = {};
  for (int lane = 0; lane < count; ++lane) all[lane] = from[lane];
  return load(all);
}

void store_first(float* to, Lanes values, int count) {
  if (count == lane_count) {
    store(to, values);
    return;
  }
  float all[lane_count];
  store(all, values);
  for (int lane = 0; lane < count; ++lane) to[lane] = all[lane];
}

void plan_moves(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                std::uint32_t end, float dt) {
  Neighbours found = {};
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const int count = end - first < lane_count ? static_cast<int>(end - first) : lane_count;
    Pack pack = start_pack(units, first, dt);
    for (int lane = 0; lane < count; ++lane) {
      const std::uint32_t unit = first + lane;
      NeighbourSearch search = {units, found, pack, unit, units.x[unit], units.y[unit]};
      search.search_own(tier);
      for (std::uint32_t other = 0; other < units.tier_count; ++other) {
        if (units.tiers + other != &tier) search.search_other(units.tiers[other]);
      }
      found.counts[lane] = search.listed;
    }
    meet_listed(units, found, pack);
    const LaneVector move = move_of(pack, units.slot + first);
    const Detour detour = next_detour(
        pack, move, {load(units.swerve + first), load_first(units.detour + first, count)});
    store_first(units.move_x + first, move.x, count);
    store_first(units.move_y + first, move.y, count);
    store_first(units.next_swerve + first, detour.swerve, count);
    store_first(units.detour + first, detour.length, count);
  }
}

}  // namespace crowd
