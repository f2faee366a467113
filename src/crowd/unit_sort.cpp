// Builds the spatial hash: a counting sort of the units into tiers by size, and within each tier by
// bucket.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/bit_cast.hpp"
#include "base/sort.hpp"
#include "crowd/jobs.hpp"
#include "crowd/units.hpp"

namespace surefoot::detail {
namespace {

// Queries read this many new units one by one. More are sorted.
constexpr std::uint32_t max_unsorted = 32;

// Each tier is for twice the radius of the last, and radii span less than 2^40.
constexpr std::size_t max_tiers = 40;
static_assert(max_unit_radius / min_unit_radius < 0x1p38);

// The smallest table in which three rows of three cells share no bucket.
constexpr std::uint32_t min_table = 32;

// Read as integers, positive floats keep their order, and the bits from 23 up count doublings.
std::uint32_t tier_of(float radius, float min_radius) {
  return (bit_cast<std::uint32_t>(radius) - bit_cast<std::uint32_t>(min_radius)) >> 23;
}

void add_to(UnitStats& all, const UnitStats& more) {
  all = {all.count + more.count, std::min(all.min_radius, more.min_radius),
         std::max(all.max_radius, more.max_radius),
         std::max(all.max_speed_squared, more.max_speed_squared)};
}

// Calls `visit(tier, first, last, stats)` for runs of units of one tier that cover those
// from `begin` to `end`. Units keep their tiers from sort to sort, so most runs are long.
template <class Visit>
void visit_tier_runs(const UnitArrays& units, float min_radius, std::uint32_t begin,
                     std::uint32_t end, const Visit& visit) {
  constexpr std::uint32_t block = 128;
  for (; begin < end; begin += block) {
    const std::uint32_t last = std::min(begin + block, end);
    const UnitStats found = crowd_kernels().gather_stats(units, begin, last);
    const std::uint32_t tier = tier_of(found.max_radius, min_radius);
    if (found.count == last - begin && tier == tier_of(found.min_radius, min_radius)) {
      visit(tier, begin, last, found);
      continue;
    }
    for (std::uint32_t i = begin; i < last; ++i) {
      const float radius = units.traits[i].radius;
      if (units.slot[i] == no_unit) continue;
      visit(tier_of(radius, min_radius), i, i + 1, UnitStats{1, radius, radius});
    }
  }
}

using StatsByTier = std::array<UnitStats, max_tiers>;

StatsByTier count_sizes(const UnitArrays& units, const UnitStats& all, const Parts& parts) {
  if (all.count == 0 || tier_of(all.max_radius, all.min_radius) == 0) return {all};
  std::array<StatsByTier, Parts::most> each;
  parts.each([&](std::uint32_t part) {
    visit_tier_runs(units, all.min_radius, parts.begin(part), parts.begin(part + 1),
                    [&](std::uint32_t tier, std::uint32_t /*first*/, std::uint32_t /*last*/,
                        const UnitStats& found) { add_to(each[part][tier], found); });
  });
  for (std::uint32_t part = 1; part < parts.count(); ++part) {
    for (std::size_t tier = 0; tier < max_tiers; ++tier) add_to(each[0][tier], each[part][tier]);
  }
  return each[0];
}

UnitTier make_tier(const UnitStats& stats, std::uint32_t begin, std::uint32_t table) {
  constexpr double golden_fraction = 0.6180339887498949;
  std::uint32_t size = min_table;
  while (size < stats.count + stats.count / 8) size *= 2;
  return {
      .begin = begin,
      .end = begin + stats.count,
      .table = table,
      .mask = size - 1,
      .row_stride = static_cast<std::uint32_t>(size * golden_fraction),
      .max_radius = stats.max_radius,
      .subcells_per_unit = subcells_per_cell / (double{stats.max_radius} * (2 + unit_look_ahead))};
}

// A stable, parallel counting sort. Each part owns a run of the old order, and a run of the table
// that most of those units are still in, since units move little. It counts these stayers itself,
// and hands the few leavers to the parts that own their new buckets.
class CountingSort {
 public:
  struct Tables {
    std::array<UnitTier, max_tiers> by_size;
    std::uint32_t* starts;
    std::uint32_t begin, end;  // Of their entries.
  };

  CountingSort(Units& units, const UnitStats& all, const Tables& tables, const Parts& parts)
      : arrays_(units.arrays()),
        all_(all),
        tables_(tables),
        parts_(parts),
        entries_(units.scratch.data()),
        order_(units.order.data()),
        leavers_(reinterpret_cast<unsigned char*>(units.spare.data())) {}

  // Fills the tables, and `Units::order` with the old index for each new one. Returns the bounds.
  Box2 run() {
    divide_entries();
    parts_.each([this](std::uint32_t part) { count(part); });
    parts_.each([this](std::uint32_t part) { scatter(part); });
    Box2 bounds = empty_box<2>();
    for (std::uint32_t part = 0; part < parts_.count(); ++part) {
      const auto& [left, top, right, bottom] = tallies_[part].bounds;
      bounds = merged(bounds, Box2{{left, top}, {right, bottom}});
    }
    return bounds;
  }

 private:
  struct alignas(64) Tally {
    double bounds[4];
    std::uint32_t stayers;
    // For each receiving part, where its units start in `leavers_`.
    std::array<std::uint32_t, Parts::most + 1> leavers;
  };

  // Any division of the table gives the same order, but a good one leaves few leavers. The median
  // of five units is seldom one that has left its row.
  void divide_entries() {
    first_entries_[0] = tables_.begin;
    for (std::uint32_t part = 1; part < parts_.count(); ++part) {
      std::array<std::uint32_t, 5> sample;
      for (std::uint32_t i = 0; i < sample.size(); ++i) {
        const std::size_t unit = parts_.begin(part) - 2 + i;
        const double* at = arrays_.points + 2 * unit;
        sample[i] =
            arrays_.slot[unit] == no_unit
                ? 0
                : table_entry(
                      tables_.by_size[tier_of(arrays_.traits[unit].radius, all_.min_radius)], at[0],
                      at[1]);
      }
      sort_items(sample.begin(), sample.end());
      first_entries_[part] = std::max(first_entries_[part - 1], sample[2]);
    }
    first_entries_[parts_.count()] = tables_.end;
  }

  std::uint32_t part_of(std::uint32_t unit) const {
    const std::uint32_t entry = entries_[unit];
    std::uint32_t part = 0;
    for (std::uint32_t i = 1; i < parts_.count(); ++i) part += first_entries_[i] <= entry ? 1 : 0;
    return part;
  }

  std::uint32_t leaver(std::size_t index) const {
    std::uint32_t unit = 0;
    std::memcpy(&unit, leavers_ + index * sizeof unit, sizeof unit);
    return unit;
  }

  void find_entries(std::uint32_t begin, std::uint32_t end, double (&bounds)[4]) const {
    const auto find = [&](std::uint32_t tier, std::uint32_t first, std::uint32_t last,
                          const UnitStats& /*found*/) {
      crowd_kernels().find_entries(arrays_.points, tables_.by_size[tier], first, last, entries_,
                                   bounds);
    };
    const std::uint32_t indices = parts_.begin(parts_.count()) - parts_.begin(0);
    if (all_.count == indices && tier_of(all_.max_radius, all_.min_radius) == 0) {
      return find(0, begin, end, all_);
    }
    std::fill(entries_ + begin, entries_ + end, no_unit);
    visit_tier_runs(arrays_, all_.min_radius, begin, end, find);
  }

  void count(std::uint32_t part) {
    const std::uint32_t begin = parts_.begin(part), end = parts_.begin(part + 1);
    const std::uint32_t first = first_entries_[part], size = first_entries_[part + 1] - first;
    Tally& tally = tallies_[part] = {{infinity, infinity, -infinity, -infinity}, 0, {}};
    find_entries(begin, end, tally.bounds);
    std::uint32_t* const counts = tables_.starts + first;
    std::fill_n(counts, size, 0);
    std::uint32_t left = begin, gone = 0;
    for (std::uint32_t i = begin; i < end; ++i) {
      const std::uint32_t entry = entries_[i] - first;
      if (entry < size) [[likely]] {
        ++counts[entry];
      } else if (entries_[i] != no_unit) {
        order_[left++] = i;
      } else {
        ++gone;
      }
    }
    tally.stayers = end - left - gone;
    for (std::uint32_t i = begin; i < left; ++i) ++tally.leavers[part_of(order_[i])];
    std::uint32_t next = begin;
    for (std::uint32_t& count : tally.leavers) count = next += count;
    for (std::size_t i = left; i-- > begin;) {
      const std::size_t index = --tally.leavers[part_of(order_[i])];
      std::memcpy(leavers_ + index * sizeof *order_, order_ + i, sizeof *order_);
    }
  }

  void scatter(std::uint32_t part) const {
    std::uint32_t* const starts = tables_.starts;
    std::uint32_t first_dense = parts_.begin(0);
    for (std::uint32_t from = 0; from < parts_.count(); ++from) {
      const auto& [bounds, stayers, leavers] = tallies_[from];
      first_dense += (from < part ? stayers : 0) + leavers[part] - leavers[0];
      for (std::uint32_t i = leavers[part]; i < leavers[part + 1]; ++i)
        ++starts[entries_[leaver(i)]];
    }
    const std::uint32_t first = first_entries_[part], size = first_entries_[part + 1] - first;
    crowd_kernels().prefix_sum(starts + first, size, first_dense);
    for (std::uint32_t from = 0; from < parts_.count(); ++from) {
      const auto& leavers = tallies_[from].leavers;
      for (std::uint32_t i = leavers[part]; i < leavers[part + 1]; ++i) {
        order_[starts[entries_[leaver(i)]]++] = leaver(i);
      }
      if (from != part) continue;
      for (std::uint32_t i = parts_.begin(part), end = parts_.begin(part + 1); i < end; ++i) {
        const std::uint32_t entry = entries_[i];
        if (entry - first < size) [[likely]]
          order_[starts[entry]++] = i;
      }
    }
  }

  const UnitArrays arrays_;
  const UnitStats& all_;
  const Tables& tables_;
  const Parts& parts_;
  std::uint32_t* const entries_;  // By old index.
  std::uint32_t* const order_;
  unsigned char* const leavers_;  // Their old indices.
  std::array<std::uint32_t, Parts::most + 1> first_entries_;
  std::array<Tally, Parts::most> tallies_;
};

}  // namespace

// New units are sorted in batches, which merge as the digits of a binary counter carry. However
// many units are added between two steps, each is sorted only a few times, and a query has only a
// few tiers to search.
void Units::sort_newcomers() {
  std::uint32_t begin = sorted_end();
  if (end_ - begin < max_unsorted) return;
  for (std::size_t batch = batches_.size(); batch-- > 0;) {
    if (begin - batches_[batch] > 2 * (end_ - begin)) break;
    begin = batches_[batch];
  }
  sort_from(begin, Moves::keep, gather_stats(begin, {}), {});
}

UnitStats Units::gather_stats(std::uint32_t begin, const Executor& executor) {
  const UnitArrays all = arrays();
  const Parts parts(executor, begin, end_);
  std::array<UnitStats, Parts::most> each;
  parts.each([&](std::uint32_t part) {
    each[part] = crowd_kernels().gather_stats(all, parts.begin(part), parts.begin(part + 1));
  });
  for (std::uint32_t part = 1; part < parts.count(); ++part) add_to(each[0], each[part]);
  return each[0];
}

void Units::sort_from(std::uint32_t begin, Moves moves, const UnitStats& all,
                      const Executor& executor) {
  while (!batches_.empty() && batches_.back() >= begin) batches_.pop_back();
  while (!tiers_.empty() && tiers_.back().begin >= begin) tiers_.pop_back();
  if (end_ == begin) return;
  batches_.push_back(begin);

  const Parts parts(executor, begin, end_);
  const StatsByTier stats = count_sizes(arrays(), all, parts);

  // A table has one entry more than it has buckets, for the end of the last.
  CountingSort::Tables tables;
  tables.begin = tables.end = tiers_.empty() ? 0 : tiers_.back().table + tiers_.back().mask + 2;
  for (std::size_t size = 0; size < max_tiers; ++size) {
    if (stats[size].count == 0) continue;
    tables.by_size[size] = tiers_.emplace_back(make_tier(stats[size], sorted_end(), tables.end));
    tables.end += tiers_.back().mask + 2;
  }
  grow_to(starts_, tables.end);
  tables.starts = starts_.data();

  const Box2 bounds =
      all.count == 0 ? empty_box<2>() : CountingSort(*this, all, tables, parts).run();
  if (begin == 0) sorted_bounds_ = bounds;
  end_ = begin + all.count;
  if (moves == Moves::drop) {
    reorder_without_moves(executor);
  } else {
    reorder_in_place(begin, executor);
  }
}

}  // namespace surefoot::detail
