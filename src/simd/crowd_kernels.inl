// Plans the moves of eight units at a time.

namespace crowd {

#include "simd/crowd_lanes.inl"
// The rules build on those,
#include "simd/crowd_rules.inl"
// and detours on the rules.
#include "simd/crowd_detours.inl"
// The search for neighbours meets them by the rules.
#include "simd/crowd_search.inl"

void store_first(float* to, Lanes values, int count) {
  if (count == lane_count) {
    store(to, values);
    return;
  }
  float all[lane_count];
  store(all, values);
  for (int lane = 0; lane < count; ++lane) to[lane] = all[lane];
}

int lanes_before(std::uint32_t first, std::uint32_t end) {
  return end - first < lane_count ? static_cast<int>(end - first) : lane_count;
}

void show_units(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                std::uint32_t end) {
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    float each[lane_count];
    store(each, standings(units, first));
    for (int lane = 0; lane < lanes_before(first, end); ++lane) {
      units.traits[first + lane].standing = each[lane];
      units.spots[first + lane] = spot_of(units, tier, first + lane);
    }
  }
}

void plan_moves(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                std::uint32_t end, float dt) {
  Neighbours found = {};
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const int count = lanes_before(first, end);
    Pack pack = start_pack(units, first, dt);
    meet_neighbours(units, tier, count, found, pack);
    const LaneVector move = move_of(pack, units.slot + first);
    const Detour detour = next_detour(pack, move, {pack.swerve, load(units.detour + first)});
    const Lanes stall = next_stall(pack, move);
    // One that squeezes keeps to the way that it has seen.
    const Lanes swerve =
        select(pack.stall < splat(0), keep(stall < splat(0), pack.swerve), detour.swerve);
    store_first(units.move_x + first, move.x, count);
    store_first(units.move_y + first, move.y, count);
    store_first(units.swerve + first, swerve, count);
    store_first(units.detour + first, detour.length, count);
    store_first(units.stall + first, stall, count);
  }
}

#include "simd/crowd_tiles.inl"

}  // namespace crowd
