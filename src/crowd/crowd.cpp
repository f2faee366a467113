// The crowd solver. Each substep:
// 1. Sorts the units into a spatial hash (unit_sort.cpp).
// 2. Finds each unit's neighbours (neighbour_search.inl), decides who gives way (right_of_way.inl)
//    and how (giving_way.inl), and cuts each wanted step down to what fits (avoidance.inl,
//    final_move.inl).
// 3. Updates how each unit steers (steering.inl, detours.inl), and whether it pushes (progress.inl)
//    or has settled (settling.inl), and how long it has been held up (livelock.inl).
// 4. Slides the move along walls, which always win (wall_pass.cpp).
// Then the few units that are fast (fast_units.cpp) or knocked back (knockback.cpp) move on.
//
// Every unit is planned from the positions before the substep (a Jacobi update), so the result does
// not depend on the number of threads.
#include "crowd/crowd.hpp"

#include <algorithm>
#include <atomic>

#include "base/prefetch.hpp"
#include "crowd/jobs.hpp"
#include "crowd/wall_pass.hpp"

namespace surefoot::detail {

Crowd& Crowd::made_for(Bodies<2>& bodies) {
  if (bodies.units() == nullptr) bodies.adopt(create<Crowd>());
  return *static_cast<Crowd*>(bodies.units());
}

void Crowd::note_unit(const UnitDef& def) {
  bounds_ = merged(bounds_, inflated(Box2{def.position, def.position}, def.radius));
  layers_ |= def.layers;
  blocked_by_ |= def.blocked_by;
}

void Crowd::step(Bodies<2>& bodies, double dt, const Executor& executor) {
  begin_step(bodies, executor);
  const UnitStats gather_stats = units.gather_stats(0, executor);
  double travel = sqrt(gather_stats.max_speed_squared) * dt;
  const int substeps = fast_units_.hold_back(units, dt, travel);
  const double longest_move = travel / substeps + 2 * unit_safe_step;
  steps_per_second_ = substeps / dt;
  bool strayed = false;
  for (int substep = 0; substep < substeps; ++substep) {
    units.sort(Units::Moves::drop, gather_stats, executor);
    if (units.count() == 0) return knockback.knocks.clear();
    const double max_radius = units.tiers().back().max_radius;
    bounds_ = inflated(units.sorted_bounds(), max_radius * (1 + max(longest_move, unit_drift)));
    const WallPass walls(units, wall_memory, bodies, bounds_, blocked_by_, seen_revision_,
                         longest_move);
    strayed = move(walls, static_cast<float>(dt / substeps), substep > 0, executor);
    seen_revision_ = bodies.changes().revision();
  }
  if (strayed) sort_again(gather_stats, executor);
  finish_step(bodies, dt, substeps);
}

// Returns whether the walls have put a unit too far from where it was sorted.
bool Crowd::move(const WallPass& walls, float dt, bool continues_step, const Executor& executor) {
  std::atomic<bool> strayed = false;
  units.gather_masks();
  UnitArrays arrays = units.arrays();
  arrays.continues_step = continues_step;
  const CrowdKernels& kernel = crowd_kernels();
  for (const UnitTier& tier : units.tiers()) {
    in_jobs(executor, tier.begin, tier.end, [&](std::uint32_t begin, std::uint32_t end) {
      kernel.publish_units(arrays, tier, begin, end);
    });
  }
  for (const UnitTier& tier : units.tiers()) {
    in_jobs(executor, tier.begin, tier.end, [&](std::uint32_t begin, std::uint32_t end) {
      kernel.plan_moves(arrays, tier, begin, end, dt);
    });
  }
  // This overwrites the signals, so it waits for all plans.
  in_jobs(executor, 0, units.end(), [&](std::uint32_t begin, std::uint32_t end) {
    if (walls.move(arrays, begin, end)) strayed = true;
  });
  units.points.swap(units.spare);
  return strayed;
}

}  // namespace surefoot::detail
