// Plans the moves of eight units at a time.

// Each part builds on those before it.
// clang-format off
#include "crowd/lane_math.inl"
#include "crowd/grid_cells.inl"
#ifdef SUREFOOT_IN_AVX2
#include "crowd/integer_kernels_avx2.inl"
#else
#include "crowd/integer_kernels.inl"
#endif
#include "crowd/unit_state.inl"
#include "crowd/unit_pack.inl"
#include "crowd/right_of_way.inl"
#include "crowd/giving_way.inl"
#include "crowd/detours.inl"
#include "crowd/steering.inl"
#include "crowd/settling.inl"
#include "crowd/progress.inl"
#include "crowd/livelock.inl"
#include "crowd/avoidance.inl"
#include "crowd/final_move.inl"
#include "crowd/neighbour_search.inl"
#include "crowd/tile_search.inl"
// clang-format on

UnitStats gather_stats(const UnitArrays& units, std::uint32_t begin, std::uint32_t end) {
  UnitStats all;
  Lanes least = splat(all.min_radius), greatest = splat(0), pace = splat(0), count = splat(0);
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const Mask present = with_units(units.slot + first, lanes_before(first, end));
    const FourLanes traits = own_traits(units, first);
    const Lanes radius = traits.row[0];
    const LaneVector wanted = wanted_in(traits);
    least = min(least, select(present, radius, least));
    greatest = max(greatest, keep(present, radius));
    pace = max(pace, keep(present, dot(wanted, wanted) / (radius * radius)));
    count = count + keep(present, splat(1));  // Exact, for up to `max_units`.
  }
  float each[4][lane_count];
  store(each[0], least);
  store(each[1], greatest);
  store(each[2], pace);
  store(each[3], count);
  for (int lane = 0; lane < lane_count; ++lane) {
    if (each[0][lane] < all.min_radius) all.min_radius = each[0][lane];
    if (each[1][lane] > all.max_radius) all.max_radius = each[1][lane];
    if (each[2][lane] > all.max_speed_squared) all.max_speed_squared = each[2][lane];
    all.count += static_cast<std::uint32_t>(each[3][lane]);
  }
  return all;
}

void publish_units(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                   std::uint32_t end) {
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const FourLanes signal = signal_of(load_own(units, first, 1));
    float rows[4][lane_count];
    for (int row = 0; row < 4; ++row) store(rows[row], signal.row[row]);
    const auto write = [&](int count) {
      for (int lane = 0; lane < count; ++lane) {
        units.signals[first + lane] = {rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
      }
    };
    // With a constant count, compilers transpose the rows in registers.
    end - first >= lane_count ? write(lane_count) : write(lanes_before(first, end));
  }
  find_subcells(units.points, tier, begin, end, units.subcells);
}

void plan_moves(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                std::uint32_t end, float dt) {
  Neighbours found = {};
  const std::int32_t limit = subcell_limit(tier, reach_into(tier, tier.max_radius));
  for (std::uint32_t first = begin; first < end; first += lane_count) {
    const int count = lanes_before(first, end);
    Pack pack(units, first, count, dt);
    avoid_neighbours(units, tier, count, limit, found, pack);
    const Outcome done = outcome_of(pack, move_of(pack, units.slot + first));
    Memory next = pack.own.memory;
    steer(pack, done, next);
    count_progress(pack, done, units.slot + first, next);
    next.delay = next_delay(pack, done);
    store_first(units.move_x + first, done.move.x, count);
    store_first(units.move_y + first, done.move.y, count);
    store_memory(units, first, count, next);
  }
}

constexpr CrowdKernels table = {gather_stats, find_entries, prefix_sum, publish_units,
                                plan_moves,   find_tiles,   add_moves};
