// The crowd's SIMD kernels, and the data that they read and write; crowd.cpp has an overview.
// Unlike the other kernels' floats, these are results, so every instruction set must give the same
// bits.
//
// kernels_avx2.cpp includes this header, so its functions are `static`; see simd/compile_avx2.inl.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/targets.hpp"

namespace surefoot::detail {

// How far beyond its own circle a unit avoids others, in its radii.
inline constexpr float unit_look_ahead = 0.5F;

// The longest step, in its radii, for which that look-ahead stops it in time.
inline constexpr float unit_safe_step = 0.25F;

// A unit does not push one with this many times its radius, unless it has the higher priority.
inline constexpr float much_larger = 1.8F;

// This is added to the priority of a unit that holds.
inline constexpr std::uint32_t holding_priority = 256;

// A unit's stall is how far it has tried to walk without progress, in its radii; see progress.inl.
// From the first value on it is tired: it stops steering, and makes no small moves. It is above the
// second only after failing to push through, or being pushed back. The third is its limit.
inline constexpr float stall_until_tired = 30;
inline constexpr float stall_after_failing = 54;
inline constexpr float longest_stall = 150;
// Each radius of progress takes this much off it.
inline constexpr float stall_relief = 12;
// At this effort a unit gives up pushing and detouring.
inline constexpr float effort_until_giving_up = 200;

// A settled unit has one of this many levels; see settling.inl.
inline constexpr float settled_levels = 256;

// Candidate neighbours are first filtered by 16-bit positions, in subcells: this many to a cell's
// side.
inline constexpr int subcell_bits = 8;
inline constexpr double subcells_per_cell = 1 << subcell_bits;

// One level of the spatial hash: a run of units of about one size, sorted by cell. The infinite
// grid of cells is hashed into a table of buckets, so a bucket may also hold units from far away.
// Cells that are side by side in a row have consecutive buckets.
struct UnitTier {
  std::uint32_t begin, end;  // Its units.
  std::uint32_t table;       // Where its table starts in `UnitArrays::starts`.
  std::uint32_t mask;        // The table's size, a power of two, less one.
  // The table's size times the golden ratio's 0.618, which keeps nearby rows apart.
  std::uint32_t row_stride;
  float max_radius;
  double subcells_per_unit;
};

// What the game has set.
struct UnitTraits {
  float radius, priority, wanted_x, wanted_y;
};

// What a unit tells its neighbours for one substep; see right_of_way.inl.
struct UnitSignal {
  float radius;  // Negated if it stands: it neither wants to move nor is pushed.
  float rank;
  float course_x, course_y;  // The direction in which it steers: unit or zero.
};

struct UnitMasks {
  std::uint32_t layers, passes_through;
};

// The `slot` of an entry whose unit has been removed.
inline constexpr std::uint32_t no_unit = ~0U;

// Every array may be read for this many entries past its last unit.
inline constexpr std::uint32_t unit_padding = 32;

struct UnitArrays {
  const double* points;  // Each unit's x, then its y.
  UnitTraits* traits;
  UnitSignal* signals;      // Valid from `publish_units` until all moves are planned.
  std::uint32_t* subcells;  // In its own tier, as `points_within` reads them.
  // The unit direction into the wall that it touched after its last move, or zero. With a wall,
  // `wall_x` is never exactly zero, so testing it alone is enough.
  const float *wall_x, *wall_y;
  const std::uint32_t* slot;
  const UnitMasks* masks;  // Null if no unit passes through any.
  // Kept from one substep to the next; see unit_state.inl.
  float *swerve, *stall, *effort, *press, *delay;
  // The result: how it would move if there were no walls.
  float *move_x, *move_y;

  const UnitTier* tiers;
  std::uint32_t tier_count;
  // For each bucket of each table, and one more, the index of its first unit.
  const std::uint32_t* starts;

  bool continues_step = false;  // This substep is not the first of its step.
};

// An upright grid of tiles, at most `max_lookup_side` along a side.
struct TileLookup {
  const std::uint16_t* tiles;  // Row by row. Zero is empty.
  std::int32_t size[2];
  double origin[2];
  float cells_per_unit[2];
  float margin[2];  // In world units: how far a tile may reach out of its cell, and the rounding.
};

inline constexpr std::int32_t max_lookup_side = 1 << 20;

// Statistics of a run of units.
struct UnitStats {
  std::uint32_t count = 0;
  float min_radius = 0x1p100F, max_radius = 0;
  float max_speed_squared = 0;  // Of wanted speeds, in each unit's radii a second.
};

// Each kernel works on the units from `begin` to `end`, which all belong to `tier` if it takes one.
// A kernel may read the next eight units too, so runs on different threads must start a multiple of
// eight apart.
struct CrowdKernels {
  // The only kernel that allows entries of removed units.
  UnitStats (*gather_stats)(const UnitArrays& units, std::uint32_t begin, std::uint32_t end);
  // Sets `entries[i]` to unit `i`'s `table_entry`, and widens `bounds` to hold its centre: the
  // least x and y, then the greatest.
  void (*find_entries)(const double* points, const UnitTier& tier, std::uint32_t begin,
                       std::uint32_t end, std::uint32_t* entries, double (&bounds)[4]);
  // An exclusive prefix sum, starting at `first`.
  void (*prefix_sum)(std::uint32_t* numbers, std::uint32_t count, std::uint32_t first);
  // Sets their signals and subcells. All units need that before any move is planned.
  void (*publish_units)(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                        std::uint32_t end);
  // Plans a step of `dt` seconds, cut to `unit_safe_step`.
  void (*plan_moves)(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                     std::uint32_t end, float dt);
  // Sets bit `i - begin` of `found` if unit `i` may come within `radii` of its radii of a tile, as
  // measured from its centre, on its planned move.
  void (*find_tiles)(const UnitArrays& units, std::uint32_t begin, std::uint32_t end,
                     const TileLookup& grid, float radii, std::uint64_t* found);
  // Writes where their planned moves end, laid out like `points`, and within `limit` of zero.
  void (*add_moves)(const UnitArrays& units, std::uint32_t begin, std::uint32_t end, double limit,
                    double* ends);
};

// The kernels of the instruction set in use.
const CrowdKernels& crowd_kernels();
extern const CrowdKernels crowd_kernels_avx2;

// Rounding toward zero makes the subcell at the origin twice as wide. That can only add candidates.
static constexpr std::int64_t subcell_along(const UnitTier& tier, double coordinate) {
  return static_cast<std::int64_t>(coordinate * tier.subcells_per_unit);
}

static constexpr std::int64_t cell_along(const UnitTier& tier, double coordinate) {
  return subcell_along(tier, coordinate) >> subcell_bits;
}

static constexpr std::uint32_t bucket_of(const UnitTier& tier, std::int64_t column,
                                         std::int64_t row) {
  return (static_cast<std::uint32_t>(row) * tier.row_stride + static_cast<std::uint32_t>(column)) &
         tier.mask;
}

// Where in `starts` a unit is counted: one past its own bucket, so that after the counting sort
// each entry is the start of the next bucket.
static constexpr std::uint32_t table_entry(const UnitTier& tier, double x, double y) {
  return tier.table + 1 + bucket_of(tier, cell_along(tier, x), cell_along(tier, y));
}

// Calls `visit(begin, end)` for the units in `count` buckets from `first`, wrapping at the table's
// end.
template <class Visit>
static void visit_buckets(const UnitTier& tier, const std::uint32_t* starts, std::uint32_t first,
                          std::uint32_t count, const Visit& visit) {
  const std::uint32_t* table = starts + tier.table;
  if (first + count > tier.mask + 1) {
    visit(table[first], tier.end);
    count -= tier.mask + 1 - first;
    first = 0;
  }
  visit(table[first], table[first + count]);
}

// The same for at least the units whose centres were in a box when they were sorted, each once.
template <class Visit>
static void visit_runs(const UnitTier& tier, const std::uint32_t* starts, double min_x,
                       double min_y, double max_x, double max_y, const Visit& visit) {
  // Past this size two rows might share buckets, and the box covers much of the table anyway.
  const double cells_per_unit = tier.subcells_per_unit / subcells_per_cell;
  const double rows = (max_y - min_y) * cells_per_unit + 2;
  if (((max_x - min_x) * cells_per_unit + 2 + rows) * rows * 3 > tier.mask) {
    visit(tier.begin, tier.end);
    return;
  }
  const std::int64_t column = cell_along(tier, min_x);
  const auto columns = static_cast<std::uint32_t>(cell_along(tier, max_x) - column + 1);
  const std::int64_t last_row = cell_along(tier, max_y);
  for (std::int64_t row = cell_along(tier, min_y); row <= last_row; ++row) {
    visit_buckets(tier, starts, bucket_of(tier, column, row), columns, visit);
  }
}

}  // namespace surefoot::detail
