// A crowd's units, as a sparse set. A handle names a slot, which never moves. The slot holds the
// unit's dense index into the arrays, which are sorted by cell for the spatial hash.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include <surefoot/crowd.hpp>
#include <surefoot/runtime.hpp>

#include "base/memory.hpp"
#include "crowd/kernels.hpp"
#include "math/box.hpp"
#include "scene/unit_finder.hpp"

namespace surefoot::detail {

// How far a unit may move, in its radii, and still be found where it was sorted.
inline constexpr double unit_drift = 0.625;

inline constexpr Error stale_unit = {ErrorCode::stale_handle,
                                     "the unit is null, or has been removed"};

// A slot's data is in two arrays, because batches read only this part.
struct UnitLink {
  std::uint32_t generation = 0;
  // The index in the arrays. For a free slot, the next free slot with its bits flipped.
  std::uint32_t dense = 0;
};

struct UnitSlot {
  std::uint32_t layers = 0;
  std::uint32_t blocked_by = 0;
};

// A unit's dense index changes with every sort. That order decides the order of floating-point
// sums, so it is part of the deterministic state. All arguments have been checked.
class Units {
 public:
  // For an entry whose unit has been removed, and for a stale handle.
  static constexpr std::uint32_t none = no_unit;

  std::uint32_t dense_index_of(UnitId id) const {
    const std::uint32_t index = id.index - first_unit_index;
    if (index >= links.size() || links[index].generation != id.generation) return none;
    return links[index].dense < end_ ? links[index].dense : none;
  }
  // Whether none of them is stale.
  bool has_all(std::span<const UnitId> ids) const;
  UnitId id_at(std::uint32_t dense) const {
    return {first_unit_index + slot[dense], links[slot[dense]].generation};
  }
  Vec2 position(std::uint32_t dense) const { return points[dense]; }
  double radius(std::uint32_t dense) const { return traits[dense].radius; }
  Vec2 wanted(std::uint32_t dense) const {
    return {traits[dense].wanted_x, traits[dense].wanted_y};
  }
  std::uint32_t layers(std::uint32_t dense) const { return slots[slot[dense]].layers; }
  std::uint64_t user_data_in(std::uint32_t slot_index) const {
    return slot_index < user_data_.size() ? user_data_[slot_index] : 0;
  }
  // If false, `passes_through` is zero for all units.
  bool may_pass_through() const { return !passes_through_.empty(); }
  std::uint32_t passes_through(std::uint32_t dense) const {
    return slot[dense] < passes_through_.size() ? passes_through_[slot[dense]] : 0;
  }
  bool ignore_each_other(std::uint32_t a, std::uint32_t b) const {
    return may_pass_through() &&
           ((passes_through(a) & layers(b)) | (passes_through(b) & layers(a))) != 0;
  }
  std::uint32_t blocked_by(std::uint32_t dense) const { return slots[slot[dense]].blocked_by; }
  bool is_holding(std::uint32_t dense) const { return traits[dense].priority >= holding_priority; }
  // All but its velocity.
  UnitDef def_at(std::uint32_t dense) const;

  Result<UnitId> add(const UnitDef& def);
  void replace(std::uint32_t dense, const UnitDef& def);
  void remove(std::uint32_t dense);
  // The unit keeps its motion. Dense indices may change, and scratch space is used.
  void move_to(std::uint32_t dense, Vec2 point);
  void set_passes_through(std::uint32_t dense, std::uint32_t mask);
  void set_wanted(std::uint32_t dense, Vec2 velocity);
  void set_holding(std::uint32_t dense, bool holding);

  std::uint32_t count() const { return count_; }
  // Entries from here on are unused. Just after `sort` it equals `count`.
  std::uint32_t end() const { return end_; }

  // Sorts all units by size and cell. Moves that are about to be replaced need not be kept.
  enum class Moves : std::uint8_t { keep, drop };
  void sort(Moves moves, const UnitStats& all, const Executor& executor) {
    sort_from(0, moves, all, executor);
  }
  // Of the units from `begin` on. It stays true while none is added, removed or changed.
  UnitStats gather_stats(std::uint32_t begin, const Executor& executor);
  // Holds their centres as they were at the last `sort`.
  const Box2& sorted_bounds() const { return sorted_bounds_; }
  const Array<UnitTier>& tiers() const { return tiers_; }
  UnitArrays arrays();
  // Sets `UnitArrays::masks`, which lasts until the next sort.
  void gather_masks();

  // Calls `visit(begin, end)` with runs of dense indices that hold, each once, at least the units
  // that come within `margin` of their own radii of `region`. Some entries may have no unit.
  template <class Visit>
  void visit_near(const Box2& region, double margin, const Visit& visit) const {
    // No unit is further out, and cell numbers stay in range.
    const Box2 finite = {max(region.min, splat<2>(-2 * max_coordinate)),
                         min(region.max, splat<2>(2 * max_coordinate))};
    if (!intersects(finite, finite)) return;
    for (const UnitTier& tier : tiers_) {
      const Box2 box = inflated(finite, tier.max_radius * (1 + unit_drift + margin));
      visit_runs(tier, starts_.data(), box.min.x, box.min.y, box.max.x, box.max.y, visit);
    }
    visit(sorted_end(), end_);
  }

  // By dense index; see `UnitArrays`.
  Array<Vec2> points;
  Array<UnitTraits> traits;
  Array<float> wall_x, wall_y, swerve, stall, effort, press, delay, move_x, move_y;
  Array<std::uint32_t> slot;
  // Scratch space by dense index, free for any use between sorts. These may be swapped with arrays
  // of the same type.
  Array<std::uint32_t> scratch, order;
  Array<Vec2> spare;

  Array<UnitLink> links;
  Array<UnitSlot> slots;

 private:
  friend class SavedCrowd;

  // Whether `visit_near` finds the unit where it is now.
  bool is_in_its_bucket(std::uint32_t dense) const;
  // Adds an entry at the end, with no unit and no motion.
  std::uint32_t add_entry();
  // Adds a tier of one bucket, for the entries from `sorted_end()` to `end`.
  void add_unsorted_tier(std::uint32_t end);
  std::uint32_t sorted_end() const { return tiers_.empty() ? 0 : tiers_.back().end; }
  void append(std::uint32_t index, const UnitDef& def);
  void write(std::uint32_t dense, const UnitDef& def);
  void sort_newcomers();
  void sort_from(std::uint32_t begin, Moves moves, const UnitStats& all, const Executor& executor);
  void reorder_in_place(std::uint32_t begin, const Executor& executor);
  void reorder_without_moves(const Executor& executor);
  std::array<Array<float>*, 9> float_arrays() {
    return {&wall_x, &wall_y, &swerve, &stall, &effort, &press, &delay, &move_x, &move_y};
  }

  // Each `sort_from` appends the tiers of its units. After them come a few that are not sorted.
  Array<UnitTier> tiers_;
  Array<std::uint32_t> starts_;
  Array<std::uint32_t> batches_;  // The `begin` of each such sort that still stands.
  // By slot. Each ends with the last that was ever set, so a crowd without them pays nothing.
  Array<std::uint32_t> passes_through_;
  Array<std::uint64_t> user_data_;
  Array<UnitMasks> masks_;
  Box2 sorted_bounds_ = empty_box<2>();
  std::uint32_t count_ = 0, end_ = 0;
  std::uint32_t free_slot_ = max_units;  // That stands for none.
};

// Makes room for `size` elements. It grows by only a 64th, to keep the memory for each unit low.
template <class T>
void grow_to(Array<T>& array, std::size_t size) {
  if (size > array.capacity()) array.reserve(size + size / 64 + 16);
  if (size > array.size()) array.resize(size);
}

// A speed as it is stored. One whose square could underflow becomes zero. Storing a stored speed
// again changes nothing.
inline float kept_speed(double speed) {
  const auto kept = static_cast<float>(speed);
  return abs(kept) < 1e-9F ? 0 : kept;
}

inline void Units::set_wanted(std::uint32_t dense, Vec2 velocity) {
  traits[dense].wanted_x = kept_speed(velocity.x);
  traits[dense].wanted_y = kept_speed(velocity.y);
}

}  // namespace surefoot::detail
