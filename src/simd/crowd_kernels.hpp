// What the crowd's kernel reads and writes. Unlike the other kernels', its floats are results.
//
// Every instruction set's file includes this, which is why its functions are `static`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace surefoot::detail {

// How far beyond its rim a unit heeds others, in its radii.
inline constexpr float unit_look_ahead = 0.5F;

// The longest step, in its radii, at which that is far enough for it to stop in time.
inline constexpr float unit_safe_step = 0.25F;

// A unit's rank says who gives way. It is the sum of these that apply.
inline constexpr float rank_of_walking = 1;
inline constexpr float rank_per_priority = 2;
inline constexpr float rank_of_holding = 1024;

// A run of units of about one size, sorted by cell. The endless grid of cells is folded into a
// table, so a slot of the table may also hold units from far away.
struct UnitTier {
  std::uint32_t begin, end;  // Its units.
  std::uint32_t table;       // Where its table starts in `UnitArrays::starts`.
  std::uint32_t mask;        // The table's size, a power of two, less one.
  std::uint32_t row_stride;  // The golden share of that size, which keeps near rows apart.
  float max_radius;
  double cells_per_unit;
};

// What a unit's neighbours read of it, beside its position.
struct UnitTraits {
  float radius, rank, wanted_x, wanted_y;
};

// Every array may be read for eight places past its last unit.
struct UnitArrays {
  const double *x, *y;
  const UnitTraits* traits;
  // The unit direction into the wall that it touched after its last move, or zero. If there is one,
  // `wall_x` is never quite zero, so that it alone tells.
  const float *wall_x, *wall_y;
  const std::uint32_t* slot;
  // How far it has turned aside: from -1, fully to the left, to 1.
  const float* swerve;
  float* next_swerve;
  // How far it has tried to walk with others in its way, in its radii.
  float* detour;
  // The result: how it would move if there were no walls.
  float *move_x, *move_y;

  const UnitTier* tiers;
  std::uint32_t tier_count;
  // For each slot of each table and one more, the first of its units.
  const std::uint32_t* starts;
};

// Plans a step of `dt` seconds for the units from `begin` to `end`, which are all of `tier`.
using PlanMoves = void (*)(const UnitArrays& units, const UnitTier& tier, std::uint32_t begin,
                           std::uint32_t end, float dt);

static constexpr std::int64_t cell_along(const UnitTier& tier, double coordinate) {
  const double cells = coordinate * tier.cells_per_unit;
  const auto whole = static_cast<std::int64_t>(cells);
  return whole - (cells < static_cast<double>(whole) ? 1 : 0);
}

static constexpr std::uint32_t table_slot(const UnitTier& tier, std::int64_t column,
                                          std::int64_t row) {
  return (static_cast<std::uint32_t>(row) * tier.row_stride + static_cast<std::uint32_t>(column)) &
         tier.mask;
}

// Calls `visit(begin, end)` for the units in `count` slots from `first`, round the table's end.
template <class Visit>
static void visit_slots(const UnitTier& tier, const std::uint32_t* starts, std::uint32_t first,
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
  // Past this size two rows might share slots, and the box holds much of the table anyway.
  const double rows = (max_y - min_y) * tier.cells_per_unit + 2;
  if (((max_x - min_x) * tier.cells_per_unit + 2 + rows) * rows * 3 > tier.mask) {
    visit(tier.begin, tier.end);
    return;
  }
  const std::int64_t column = cell_along(tier, min_x);
  const auto columns = static_cast<std::uint32_t>(cell_along(tier, max_x) - column + 1);
  const std::int64_t last_row = cell_along(tier, max_y);
  for (std::int64_t row = cell_along(tier, min_y); row <= last_row; ++row) {
    visit_slots(tier, starts, table_slot(tier, column, row), columns, visit);
  }
}

}  // namespace surefoot::detail
