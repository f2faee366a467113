// The public calls of a world's crowd. They check what `Crowd` trusts.
#include <surefoot/world2.hpp>

#include <algorithm>
#include <atomic>

#include "base/bit_cast.hpp"
#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "crowd/crowd.hpp"
#include "navigation/orders.hpp"

namespace surefoot {

using namespace detail;

namespace {

constexpr Error bad_velocity = {ErrorCode::invalid_argument,
                                "a velocity must be finite and within 1e12"};

// The range of a step's seconds, within which no product of the kernel's floats is out of range.
constexpr double shortest_step = 1e-6;
constexpr double longest_step = 1e4;

const Units& units_of(const Bodies<2>& bodies) {
  static const Units none;
  const Crowd* crowd = Crowd::of(bodies);
  return crowd != nullptr ? crowd->units : none;
}

// Calls `work(first, end)` for runs that cover a batch. Each element is little work.
template <class Work>
void in_runs(const Executor& executor, std::size_t count, const Work& work) {
  const std::size_t run = executor ? std::max<std::size_t>(1024, count / 64) : count + 1;
  parallel_for(executor, (count + run - 1) / run, 1,
               [&](std::size_t job) { work(job * run, std::min(job * run + run, count)); });
}

Error first_stale(const Units& units, std::span<const UnitId> ids) {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (units.dense_index_of(ids[i]) == Units::none) return at_index(stale_unit, i);
  }
  return {};
}

// Dense indices are scattered, so a batch prefetches this many elements ahead.
constexpr std::size_t prefetch_lead = 32;
// A smaller crowd stays in the cache.
constexpr std::size_t cached_units = 20'000;

// Calls `use(i, dense)` for each element from `first` to `end`. `values_by_dense` is what that
// reads or writes.
template <class T, class Use>
void each_dense_index(const Units& units, const UnitId* ids, std::size_t first, std::size_t end,
                      const T* values_by_dense, const Use use) {
  const UnitLink* const links = units.links.data();
  const auto dense = [&](std::size_t i) { return links[ids[i].index - first_unit_index].dense; };
  if (units.count() > cached_units) {
    for (; first + prefetch_lead < end; ++first) {
      prefetch(values_by_dense + dense(first + prefetch_lead), 1);
      use(first, dense(first));
    }
  }
  for (; first < end; ++first) use(first, dense(first));
}

template <class T, class Read>
Status read_each(const Units& units, std::span<const UnitId> ids, std::span<Vec2> values,
                 const Executor& executor, const T* values_by_dense, const Read& read) {
  if (ids.size() != values.size()) return unequal_lengths();
  std::atomic<bool> valid = true;
  in_runs(executor, ids.size(), [&](std::size_t first, std::size_t end) {
    if (!units.has_all(ids.subspan(first, end - first))) valid = false;
  });
  if (!valid) return first_stale(units, ids);
  in_runs(executor, ids.size(), [&](std::size_t first, std::size_t end) {
    each_dense_index(
        units, ids.data(), first, end, values_by_dense,
        [to = values.data(), read](std::size_t i, std::uint32_t dense) { to[i] = read(dense); });
  });
  return {};
}

// Without a branch or a comparison of doubles, so that the compiler takes several at a time.
bool all_in_range(std::span<const Vec2> values) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  constexpr auto limit = detail::bit_cast<std::uint64_t>(max_coordinate);
  std::uint64_t beyond = 0;
  for (const Vec2& value : values) {
    beyond |= limit - (detail::bit_cast<std::uint64_t>(value.x) & ~sign);
    beyond |= limit - (detail::bit_cast<std::uint64_t>(value.y) & ~sign);
  }
  return (beyond & sign) == 0;
}

// If so, no unit is named twice.
bool is_ascending(std::span<const UnitId> ids) {
  unsigned descents = 0;
  for (std::size_t i = 1; i < ids.size(); ++i) descents |= ids[i].index <= ids[i - 1].index ? 1 : 0;
  return descents == 0;
}

}  // namespace

Error detail::check_unit(const UnitDef& def) {
  if (!in_range(def.position)) return invalid("a position must be finite and within 1e12");
  // As floats, so that a radius that was read back is always taken.
  const bool small = def.radius > 0 && def.radius <= max_unit_radius;
  if (!small || static_cast<float>(def.radius) < static_cast<float>(min_unit_radius)) {
    return invalid("a unit's radius must be from 1e-4 to 1e6");
  }
  return in_range(def.wanted_velocity) ? Error{} : bad_velocity;
}

Result<UnitId> World2::add_unit(const UnitDef& def) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_unit(def)) return error;
  return Crowd::made_for(bodies()).add(bodies(), def);
}

Result<UnitInfo> World2::unit(UnitId unit) const {
  const DefaultFloatEnv float_env;
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  const Crowd& crowd = *Crowd::of(bodies());
  return UnitInfo{crowd.units.def_at(dense), crowd.velocity(dense),
                  crowd.wall_memory.was_crushed(crowd.units.slot[dense])};
}

Status World2::set_unit(UnitId unit, const UnitDef& def) {
  const DefaultFloatEnv float_env;
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  if (const Error error = check_unit(def)) return error;
  Crowd::made_for(bodies()).replace(bodies(), dense, def);
  return {};
}

Status World2::set_holding(UnitId unit, bool holding) {
  const DefaultFloatEnv float_env;
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  Crowd::made_for(bodies()).units.set_holding(dense, holding);
  return {};
}

Status World2::set_blocked_by(UnitId unit, std::uint32_t mask) {
  const DefaultFloatEnv float_env;
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  UnitDef def = units_of(bodies()).def_at(dense);
  def.blocked_by = mask;
  Crowd::made_for(bodies()).replace(bodies(), dense, def);
  return {};
}

Status World2::set_passes_through(UnitId unit, std::uint32_t mask) {
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  Crowd::made_for(bodies()).units.set_passes_through(dense, mask);
  return {};
}

Status World2::knock_back(UnitId unit, Vec2 velocity) {
  const DefaultFloatEnv float_env;
  if (!bodies().has_unit(unit)) return stale_unit;
  if (!in_range(velocity)) return bad_velocity;
  if (velocity != Vec2{}) Crowd::made_for(bodies()).knockback.knocks.push_back({unit, velocity});
  return {};
}

Status World2::set_wanted_velocity(UnitId unit, Vec2 velocity) {
  const DefaultFloatEnv float_env;
  const std::uint32_t dense = units_of(bodies()).dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  if (!in_range(velocity)) return bad_velocity;
  Crowd::made_for(bodies()).units.set_wanted(dense, velocity);
  return {};
}

Status World2::set_wanted_velocities(std::span<const UnitId> units,
                                     std::span<const Vec2> velocities, const Executor& executor) {
  const DefaultFloatEnv float_env;
  if (units.size() != velocities.size()) return unequal_lengths();
  if (Crowd::of(bodies()) == nullptr) return first_stale(units_of(bodies()), units);
  Units& all = Crowd::made_for(bodies()).units;
  std::atomic<bool> valid = true, distinct = true;
  in_runs(executor, units.size(), [&](std::size_t first, std::size_t end) {
    const std::size_t count = end - first;
    if (!all.has_all(units.subspan(first, count)) ||
        !all_in_range(velocities.subspan(first, count))) {
      valid = false;
    }
    if (executor && !is_ascending(units.first(end).subspan(first > 0 ? first - 1 : 0)))
      distinct = false;
  });
  if (!valid) {
    if (const Error error = first_stale(all, units)) return error;
    const auto bad =
        std::find_if_not(velocities.begin(), velocities.end(), [](Vec2 v) { return in_range(v); });
    return at_index(bad_velocity, bad - velocities.begin());
  }
  in_runs(distinct ? executor : Executor{}, units.size(), [&](std::size_t first, std::size_t end) {
    each_dense_index(all, units.data(), first, end, all.traits.data(),
                     [&all, from = velocities.data()](std::size_t i, std::uint32_t dense) {
                       all.set_wanted(dense, from[i]);
                     });
  });
  return {};
}

Status World2::step_crowd(double dt, const Executor& executor) {
  const DefaultFloatEnv float_env;
  if (!(dt >= 0 && dt <= longest_step)) return invalid("`dt` must be from 0 to 10,000");
  // A paused game that steps by 0 must not read the same arrivals again.
  if (orders() != nullptr) orders()->state.arrivals.clear();
  if (dt < shortest_step) return {};
  Crowd& crowd = Crowd::made_for(bodies());
  if (orders() != nullptr) orders()->steer(bodies(), crowd.units, dt);
  crowd.step(bodies(), dt, executor);
  if (orders() != nullptr) orders()->list_arrivals(bodies(), crowd.units);
  return {};
}

Result<Vec2> World2::unit_position(UnitId unit) const {
  const Units& units = units_of(bodies());
  const std::uint32_t dense = units.dense_index_of(unit);
  if (dense == Units::none) return stale_unit;
  return units.position(dense);
}

Status World2::unit_positions(std::span<const UnitId> units, std::span<Vec2> positions,
                              const Executor& executor) const {
  const Units& all = units_of(bodies());
  const Vec2* points = all.points.data();
  return read_each(all, units, positions, executor, points,
                   [points](std::uint32_t dense) { return points[dense]; });
}

Status World2::unit_velocities(std::span<const UnitId> units, std::span<Vec2> velocities,
                               const Executor& executor) const {
  const DefaultFloatEnv float_env;
  const Crowd* crowd = Crowd::of(bodies());
  const Units& all = units_of(bodies());
  return read_each(all, units, velocities, executor, all.move_x.data(),
                   [crowd](std::uint32_t dense) { return crowd->velocity(dense); });
}

std::size_t World2::unit_count() const { return units_of(bodies()).count(); }

std::size_t World2::list_units(std::span<UnitId> list) const {
  const Units& units = units_of(bodies());
  std::size_t listed = 0;
  for (std::uint32_t i = 0; i < units.links.size() && listed < list.size(); ++i) {
    const UnitId id = {first_unit_index + i, units.links[i].generation};
    if (units.dense_index_of(id) != Units::none) list[listed++] = id;
  }
  return units.count();
}

std::size_t World2::crushed_units(std::span<UnitId> list) const {
  const Crowd* crowd = Crowd::of(bodies());
  if (crowd == nullptr) return 0;
  std::size_t count = 0;
  for (const std::uint32_t slot : crowd->wall_memory.crushed_slots()) {
    const UnitId id = {first_unit_index + slot, crowd->units.links[slot].generation};
    if (!crowd->contains(id) || !crowd->wall_memory.was_crushed(slot)) continue;
    if (count < list.size()) list[count] = id;
    ++count;
  }
  return count;
}

}  // namespace surefoot
