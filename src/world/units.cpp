// The public calls of a world's crowd. They check what `Crowd` trusts.
#include <surefoot/world2.hpp>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "base/prefetch.hpp"
#include "crowd/crowd.hpp"

namespace surefoot {

using namespace detail;

namespace {

constexpr Error stale_unit = {ErrorCode::stale_handle, "the unit is null, or has been removed"};
constexpr Error bad_velocity = {ErrorCode::invalid_argument,
                                "a velocity must be finite and within 1e12"};
constexpr Error unequal_lengths = {ErrorCode::invalid_argument,
                                   "the lists of a batch must be of one length"};

// The range of a step's seconds, within which no product of the kernel's floats is out of range.
constexpr double shortest_step = 1e-6;
constexpr double longest_step = 1e4;

const Units& units_of(const Bodies<2>& bodies) {
  static const Units none;
  const Crowd* crowd = Crowd::of(bodies);
  return crowd != nullptr ? crowd->units : none;
}

Error check(const Units& units, std::span<const UnitId> ids, std::size_t other_length) {
  if (ids.size() != other_length) return unequal_lengths;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (units.place_of(ids[i]) == Units::none) return at_index(stale_unit, i);
  }
  return {};
}

template <class Read>
Status read_each(const Units& units, std::span<const UnitId> ids, std::span<Vec2> values,
                 const Read& read) {
  if (const Error error = check(units, ids, values.size())) return error;
  for (std::size_t i = 0; i < ids.size(); ++i) values[i] = read(units.known_place(ids[i]));
  return {};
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
  const PlainFloats plain;
  if (const Error error = check_unit(def)) return error;
  return Crowd::made_for(bodies()).add(bodies(), def);
}

Result<UnitInfo> World2::unit(UnitId unit) const {
  const PlainFloats plain;
  const std::uint32_t place = units_of(bodies()).place_of(unit);
  if (place == Units::none) return stale_unit;
  const Crowd& crowd = *Crowd::of(bodies());
  return UnitInfo{crowd.units.def_at(place), crowd.velocity(place)};
}

Status World2::set_unit(UnitId unit, const UnitDef& def) {
  const PlainFloats plain;
  const std::uint32_t place = units_of(bodies()).place_of(unit);
  if (place == Units::none) return stale_unit;
  if (const Error error = check_unit(def)) return error;
  Crowd::made_for(bodies()).replace(bodies(), place, def);
  return {};
}

Status World2::set_holding(UnitId unit, bool holding) {
  const PlainFloats plain;
  const std::uint32_t place = units_of(bodies()).place_of(unit);
  if (place == Units::none) return stale_unit;
  Crowd::made_for(bodies()).units.set_holding(place, holding);
  return {};
}

Status World2::set_wanted_velocity(UnitId unit, Vec2 velocity) {
  const PlainFloats plain;
  const std::uint32_t place = units_of(bodies()).place_of(unit);
  if (place == Units::none) return stale_unit;
  if (!in_range(velocity)) return bad_velocity;
  Crowd::made_for(bodies()).units.set_wanted(place, velocity);
  return {};
}

Status World2::set_wanted_velocities(std::span<const UnitId> units,
                                     std::span<const Vec2> velocities) {
  const PlainFloats plain;
  if (const Error error = check(units_of(bodies()), units, velocities.size())) return error;
  for (std::size_t i = 0; i < velocities.size(); ++i) {
    if (!in_range(velocities[i])) return at_index(bad_velocity, i);
  }
  Units& all = Crowd::made_for(bodies()).units;
  for (std::size_t i = 0; i < units.size(); ++i) {
    // Places are all over memory, and a store that misses the cache holds up the next.
    constexpr std::size_t lead = 16;
    if (i + lead < units.size()) prefetch(&all.traits[all.known_place(units[i + lead])], 1);
    all.set_wanted(all.known_place(units[i]), velocities[i]);
  }
  return {};
}

Status World2::step_crowd(double dt, const Executor& executor) {
  const PlainFloats plain;
  if (!(dt >= 0 && dt <= longest_step)) return invalid("`dt` must be from 0 to 10,000");
  if (dt >= shortest_step) Crowd::made_for(bodies()).step(bodies(), dt, executor);
  return {};
}

Result<Vec2> World2::unit_position(UnitId unit) const {
  const Units& units = units_of(bodies());
  const std::uint32_t place = units.place_of(unit);
  if (place == Units::none) return stale_unit;
  return units.position(place);
}

Status World2::unit_positions(std::span<const UnitId> units, std::span<Vec2> positions) const {
  const Units& all = units_of(bodies());
  return read_each(all, units, positions, [&](std::uint32_t place) { return all.position(place); });
}

Status World2::unit_velocities(std::span<const UnitId> units, std::span<Vec2> velocities) const {
  const PlainFloats plain;
  const Crowd* crowd = Crowd::of(bodies());
  return read_each(units_of(bodies()), units, velocities,
                   [crowd](std::uint32_t place) { return crowd->velocity(place); });
}

std::size_t World2::unit_count() const { return units_of(bodies()).count(); }

std::size_t World2::list_units(std::span<UnitId> list) const {
  const Units& units = units_of(bodies());
  std::size_t listed = 0;
  for (std::uint32_t i = 0; i < units.links.size() && listed < list.size(); ++i) {
    const UnitId id = {first_unit_index + i, units.links[i].generation};
    if (units.place_of(id) != Units::none) list[listed++] = id;
  }
  return units.count();
}

}  // namespace surefoot
