// Sorts units into tiers by size, and within each tier by cell, by counting.
#include <algorithm>
#include <array>
#include <cstring>

#include "crowd/units.hpp"

namespace surefoot::detail {
namespace {

// Queries read this many new units one by one. More are sorted.
constexpr std::uint32_t max_unsorted = 32;

// Each tier is for twice the radius of the last, and radii span less than 2^40.
constexpr std::size_t max_tiers = 40;
static_assert(max_unit_radius / min_unit_radius < 0x1p38);

// The smallest table in which three rows of three cells share no slot.
constexpr std::uint32_t least_table = 32;

// The bits of positive floats are in their order, and count their doublings from bit 23 up.
std::uint32_t bits_of(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

std::uint32_t tier_of(float radius, float least_radius) {
  return (bits_of(radius) - bits_of(least_radius)) >> 23;
}

struct Census {
  std::uint32_t count = 0;
  float max_radius = 0;
};

struct Sizes {
  float least_radius;
  std::array<Census, max_tiers> census;
};

Sizes count_sizes(const Units& units, std::uint32_t begin) {
  float least = max_unit_radius;
  float most = 0;
  std::uint32_t living = 0;
  for (std::uint32_t i = begin; i < units.end(); ++i) {
    if (units.slot[i] == Units::none) continue;
    least = units.traits[i].radius < least ? units.traits[i].radius : least;
    most = units.traits[i].radius > most ? units.traits[i].radius : most;
    ++living;
  }
  std::array<Census, max_tiers> census = {};
  if (living == 0 || tier_of(most, least) == 0) {
    census[0] = {living, most};
  } else {
    for (std::uint32_t i = begin; i < units.end(); ++i) {
      if (units.slot[i] == Units::none) continue;
      Census& tier = census[tier_of(units.traits[i].radius, least)];
      ++tier.count;
      if (units.traits[i].radius > tier.max_radius) tier.max_radius = units.traits[i].radius;
    }
  }
  return {least, census};
}

UnitTier make_tier(const Census& census, std::uint32_t begin, std::uint32_t table) {
  constexpr double golden_share = 0.6180339887498949;
  std::uint32_t size = least_table;
  while (size < census.count + census.count / 2) size *= 2;
  return {.begin = begin,
          .end = begin + census.count,
          .table = table,
          .mask = size - 1,
          .row_stride = static_cast<std::uint32_t>(size * golden_share),
          .max_radius = census.max_radius,
          .spots_per_unit = spots_per_cell / (double{census.max_radius} * (2 + unit_look_ahead))};
}

// Takes each element from `begin` on to the place that `to` gives it, by way of `spare`.
template <class T>
void scatter(Array<T>& array, const std::uint32_t* to, std::uint32_t begin, std::uint32_t end,
             std::uint32_t new_end, void* spare) {
  const T* from = array.data();
  auto* bytes = static_cast<unsigned char*>(spare);
  for (std::uint32_t i = begin; i < end; ++i) {
    std::memcpy(bytes + std::size_t{to[i]} * sizeof(T), from + i, sizeof(T));
  }
  std::memcpy(array.data() + begin, bytes + begin * sizeof(T), (new_end - begin) * sizeof(T));
}

}  // namespace

// Batches merge as the digits of a binary counter do, so that however many units come between two
// steps, each is sorted only a few times and a query has only a few tiers to ask.
void Units::sort_newcomers() {
  std::uint32_t begin = sorted_end();
  if (end_ - begin < max_unsorted) return;
  for (std::size_t batch = batches_.size(); batch-- > 0;) {
    if (begin - batches_[batch] > 2 * (end_ - begin)) break;
    begin = batches_[batch];
  }
  sort_from(begin, Moves::keep);
}

void Units::sort_from(std::uint32_t begin, Moves moves) {
  while (!batches_.empty() && batches_.back() >= begin) batches_.pop_back();
  while (!tiers_.empty() && tiers_.back().begin >= begin) tiers_.pop_back();
  if (end_ == begin) return;
  batches_.push_back(begin);

  const auto [least, census] = count_sizes(*this, begin);

  // A table has one entry more than slots, for the end of the last.
  const std::uint32_t first_table =
      tiers_.empty() ? 0 : tiers_.back().table + tiers_.back().mask + 2;
  std::uint32_t table = first_table;
  std::array<UnitTier, max_tiers> by_size;
  for (std::size_t size = 0; size < max_tiers; ++size) {
    if (census[size].count == 0) continue;
    by_size[size] = tiers_.emplace_back(make_tier(census[size], sorted_end(), table));
    table += by_size[size].mask + 2;
  }
  grow_to(starts_, table);
  std::uint32_t* const starts = starts_.data();
  std::fill(starts + first_table, starts + table, 0);

  // Each slot is counted in the entry after its own, which thus ends as the start of the next.
  Box2 bounds = empty_box<2>();
  std::uint32_t* const to = scratch.data();
  const std::uint32_t end = end_;
  for (std::uint32_t i = begin; i < end; ++i) {
    if (slot[i] == none) continue;
    const UnitTier& tier = by_size[tier_of(traits[i].radius, least)];
    to[i] = tier.table + 1 +
            table_slot(tier, cell_along(tier, points[i].x), cell_along(tier, points[i].y));
    ++starts[to[i]];
    bounds = merged(bounds, position(i));
  }
  std::uint32_t next = begin;
  for (std::uint32_t entry = first_table; entry < table; ++entry) {
    next += std::exchange(starts[entry], next);
  }
  // Those that have gone all land just past the rest.
  for (std::uint32_t i = begin; i < end; ++i) to[i] = slot[i] == none ? next : starts[to[i]]++;
  if (begin == 0) sorted_bounds_ = bounds;
  reorder(begin, next, moves);
}

void Units::reorder(std::uint32_t begin, std::uint32_t new_end, Moves moves) {
  const auto move = [&](auto& array) {
    scatter(array, scratch.data(), begin, end_, new_end, spare_.data());
  };
  move(points);
  move(slot);
  move(traits);
  for (Array<float>* array : {&wall_x, &wall_y, &swerve, &detour, &stall}) move(*array);
  if (moves == Moves::keep) {
    move(move_x);
    move(move_y);
  }
  end_ = new_end;
  for (std::uint32_t i = begin; i < new_end; ++i) links[slot[i]].place = i;
}

}  // namespace surefoot::detail
