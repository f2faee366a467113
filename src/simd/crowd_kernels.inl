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
void meet_listed(const UnitArrays& units, Neighbours& found, Pack& kept) {
  Pack pack = kept;
  float counts[lane_count];
  int longest = 0;
  for (int lane = 0; lane < lane_count; ++lane) {
    counts[lane] = static_cast<float>(found.counts[lane]);
    longest = found.counts[lane] > longest ? found.counts[lane] : longest;
    found.counts[lane] = 0;
  }
  MoveLimit limits[Neighbours::capacity + lane_count + 1];
  for (int i = 0; i < longest; ++i) {
    std::uint32_t places[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) places[lane] = found.places[lane][i];
    limits[i] = meet(units, places, splat(static_cast<float>(i)) < load(counts), pack);
  }
  limits[longest] = {{load(units.wall_x + pack.first), load(units.wall_y + pack.first)}, splat(0)};
  pack.step = within_limits(pack.step, pack.stride, limits, longest + 1);
  kept = pack;
}

// Lists the neighbours of one unit of a pack.
struct NeighbourSearch {
  // Looks at the first `count` of the eight units from `first`. A full list is met at once.
  SUREFOOT_FLAT void look_at(std::uint32_t first, std::uint32_t count) {
    const LaneVector to = {offsets(units.x + first, x), offsets(units.y + first, y)};
    const std::uint32_t own_lane = unit - first < lane_count ? unit - first : lane_count;
    const unsigned others =
        ((1U << (count < lane_count ? count : lane_count)) - 1) & ~(1U << own_lane);
    listed += list_lanes(bits(dot(to, to) < reach_squared) & others, first,
                         found.places[unit - pack.first] + listed);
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

  SUREFOOT_FLAT void search_own(const UnitTier& tier) {
    // So many fit in three cells only in a pile. A sample of them tells the way out as well as all.
    constexpr std::uint32_t piled_run = 64;
    reach_into(tier);
    const std::uint32_t corner = table_slot(tier, cell_along(tier, x) - 1, cell_along(tier, y) - 1);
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
