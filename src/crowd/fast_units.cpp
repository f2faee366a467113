#include "crowd/fast_units.hpp"

#include <algorithm>
#include <array>

#include "crowd/character_walls.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_substeps = 16;

// Up to one unit in this many is held back, where that saves substeps.
constexpr std::uint32_t units_per_fast_unit = 8;
// This many substeps of single units cost too little to be worth saving.
constexpr std::uint32_t cheap_unit_substeps = 512;

// A unit catches up only if its last substep gained this fraction of what walls left it. Any other
// is waiting, giving way or on a detour, which a rush ahead would undo.
constexpr double min_catching_pace = 0.5;

// One more than `max_substeps` if those are too few. The slack keeps a step of just the safe length
// whole, however it was rounded.
int substeps_for(double travel) {
  return 1 + static_cast<int>(min(travel / unit_safe_step * 0.999, max_substeps));
}

// The length of its wanted move, in its radii.
double travel_of(const Units& units, std::uint32_t dense, double dt) {
  if (units.slot[dense] == Units::none || units.is_holding(dense)) return 0;
  return norm(units.wanted(dense)) * dt / units.radius(dense);
}

// Visits at least the units that need more than `substeps`, which `visit` may raise. A kernel rules
// out whole blocks of the others.
void visit_faster(Units& units, double dt, const int& substeps,
                  FunctionRef<void(std::uint32_t, double)> visit) {
  constexpr std::uint32_t block = 256;
  const UnitArrays arrays = units.arrays();
  for (std::uint32_t begin = 0; begin < units.end(); begin += block) {
    const std::uint32_t end = std::min(begin + block, units.end());
    const UnitStats stats = crowd_kernels().gather_stats(arrays, begin, end);
    if (substeps_for(sqrt(stats.max_speed_squared) * dt) <= substeps) continue;
    for (std::uint32_t i = begin; i < end; ++i) visit(i, travel_of(units, i, dt));
  }
}

int substeps_for_most(Units& units, int substeps, double dt) {
  std::array<std::uint32_t, max_substeps + 2> needing = {};
  std::uint32_t faster = 0;
  visit_faster(units, dt, substeps, [&](std::uint32_t /*dense*/, double travel) {
    const int needed = substeps_for(travel);
    if (needed <= substeps) return;
    ++needing[needed];
    ++faster;
    while (faster > units.count() / units_per_fast_unit && substeps < max_substeps) {
      faster -= needing[++substeps];
    }
  });
  return substeps;
}

// Going round a character takes the small steps of `WallPass`.
bool walks_into_character(const UnitSweep& sweep, const UnitWay& way) {
  const Units& units = sweep.units();
  const std::uint32_t i = units.links[way.slot].dense;
  const Disc disc = {units.position(i), units.radius(i), units.blocked_by(i)};
  return CharacterSlide(sweep.bodies(), disc, way.direction, Passing::unmet).wall() != Vec2{};
}

}  // namespace

int FastUnits::hold_back(Units& units, double dt, double& travel) {
  const int for_all = substeps_for(travel);
  const int cheap = static_cast<int>(std::clamp<std::uint32_t>(
      cheap_unit_substeps / std::max(units.count(), 1U), 1, max_substeps));
  if (for_all <= cheap) return for_all;
  const int substeps = substeps_for_most(units, cheap, dt);
  if (substeps == for_all) return substeps;
  const double allowed = substeps * double{unit_safe_step};
  travel = allowed / 0.999;
  visit_faster(units, dt, substeps, [&](std::uint32_t i, double own) {
    if (own < travel) return;
    held_.push_back({units.slot[i], units.traits[i].wanted_x, units.traits[i].wanted_y});
    units.set_wanted(i, units.wanted(i) * (allowed / own));
  });
  return substeps;
}

void FastUnits::catch_up(UnitSweep& sweep, double dt, int substeps) {
  Units& units = sweep.units();
  for (const Held& held : held_) {
    const std::uint32_t i = units.links[held.slot].dense;
    const Vec2 allowed = units.wanted(i) * dt, wall = {units.wall_x[i], units.wall_y[i]};
    const Vec2 free = (allowed - wall * max(dot(allowed, wall), 0)) / substeps;
    units.set_wanted(i, {held.wanted_x, held.wanted_y});
    const double gain = dot(Vec2{units.move_x[i], units.move_y[i]}, free);
    if (gain >= min_catching_pace * norm_squared(free) && sweep.is_movable(i)) {
      ways_.emplace_back(held.slot, units.wanted(i) * dt - allowed);
    }
  }
  held_.clear();
  // They take turns, so that those in a column do not wait for the whole way of the one ahead.
  while (!ways_.empty()) {
    std::size_t kept = 0;
    for (UnitWay& way : ways_) {
      if (!walks_into_character(sweep, way) && sweep.advance(way, 0)) ways_[kept++] = way;
    }
    ways_.erase(ways_.begin() + static_cast<std::ptrdiff_t>(kept), ways_.end());
  }
}

}  // namespace surefoot::detail
