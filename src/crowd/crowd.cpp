// The crowd solver. Each substep:
// 1. Sorts the units into a spatial hash (unit_sort.cpp).
// 2. Finds each unit's neighbours (neighbour_search.inl), and cuts its wanted step down to what
//    fits among them (avoidance.inl). Springs push overlapping units apart (final_move.inl).
// 3. Updates how a blocked unit steers around others (detours.inl), or squeezes through
//    (squeeze.cpp).
// 4. Slides the move along walls, which always win (wall_slide.cpp).
//
// Every unit is planned from the positions before the substep (a Jacobi update), so the result does
// not depend on the number of threads.
#include "crowd/crowd.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "base/prefetch.hpp"
#include "crowd/jobs.hpp"
#include "crowd/squeeze.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {
namespace {

// A step has at most this many substeps. Faster units may run into each other, but never tunnel
// through walls.
constexpr int max_substeps = 16;

// Marks: why a unit needs more than the tile lookup in its move.
constexpr std::uint32_t near_a_body = 1;     // Near a body that is not a fast grid of `Walls`.
constexpr std::uint32_t maybe_enclosed = 2;  // A concave polygon may have appeared around it.

// Returns where a unit ends among the walls, and notes its real move and what it touches.
Vec2 slide_unit(Units& units, std::uint32_t i, Disc disc, std::uint32_t marks, WallSlide& slide) {
  const Vec2 from = disc.center;
  if ((marks & maybe_enclosed) != 0) disc.center = slide.out_of_polygons(disc);
  const Vec2 to = slide.moved(disc, {units.move_x[i], units.move_y[i]},
                              marks != 0 ? WallSet::all : WallSet::fast_grids);
  units.move_x[i] = static_cast<float>(to.x - from.x);
  units.move_y[i] = static_cast<float>(to.y - from.y);
  constexpr double wall_x_epsilon = 1e-9;
  const Vec2 wall = -slide.touched();
  if (wall == Vec2{}) return to;
  units.wall_x[i] = static_cast<float>(abs(wall.x) < wall_x_epsilon ? wall_x_epsilon : wall.x);
  units.wall_y[i] = static_cast<float>(wall.y);
  return to;
}

// A unit does not plan to walk into the wall that it last touched, so it must forget that wall if
// it is removed. The unit has slid no further than its last move from the point of contact, which
// bounds the search.
void forget_lost_walls(Units& units, const Walls& walls) {
  for (std::uint32_t i = 0; i < units.end(); ++i) {
    if (units.wall_x[i] == 0 || units.slot[i] == Units::none) continue;
    const Vec2 rim = units.position(i) + Vec2{units.wall_x[i], units.wall_y[i]} * units.radius(i);
    const double reach =
        norm(Vec2{units.move_x[i], units.move_y[i]}) + 2 * touching_wall * units.radius(i);
    if (walls.clearance(rim, reach, units.blocked_by(i), WallSet::all) >= reach) {
      units.wall_x[i] = units.wall_y[i] = 0;
    }
  }
}

Vec2 in_world(Vec2 point) {
  return min(max(point, splat<2>(-max_coordinate)), splat<2>(max_coordinate));
}

// Writes where the units of one job end to `Units::spare`. Returns whether the walls have put one
// too far from where it was sorted. `marks` may be null.
bool move_among_walls(Units& units, const UnitArrays& arrays, const Walls& walls,
                      const std::uint32_t* marks, std::uint32_t begin, std::uint32_t end) {
  std::array<std::uint64_t, units_per_job / 64> is_near = {};
  walls.find_tiles(arrays, begin, end, 1 + touching_wall, is_near.data());
  for (std::uint32_t i = 0; marks != nullptr && i < end - begin; ++i) {
    is_near[i / 64] |= std::uint64_t{marks[begin + i] != 0} << i % 64;
  }
  // Slots are scattered in memory. In a loop of their own, the cache misses overlap.
  std::array<std::uint32_t, units_per_job> near_walls, masks;
  std::size_t near_count = 0;
  for (std::uint32_t word = 0; word < is_near.size(); ++word) {
    for (std::uint64_t left = is_near[word]; left != 0; left &= left - 1) {
      near_walls[near_count++] = begin + word * 64 + std::countr_zero(left);
    }
  }
  for (std::size_t n = 0; n < near_count; ++n) masks[n] = units.blocked_by(near_walls[n]);

  crowd_kernels().add_moves(arrays, begin, end, max_coordinate, &units.spare.data()->x);
  std::fill(&units.wall_x[begin], &units.wall_x[end], 0.0F);
  std::fill(&units.wall_y[begin], &units.wall_y[end], 0.0F);
  WallSlide slide(walls);
  bool strayed = false;
  for (std::size_t n = 0; n < near_count; ++n) {
    const std::uint32_t i = near_walls[n];
    const Disc disc = {units.position(i), units.radius(i), masks[n]};
    const Vec2 to = slide_unit(units, i, disc, marks != nullptr ? marks[i] : 0, slide);
    units.spare[i] = in_world(to);
    strayed = strayed || norm_squared(to - disc.center) > square(disc.radius * unit_drift);
  }
  return strayed;
}

}  // namespace

Crowd& Crowd::made_for(Bodies<2>& bodies) {
  if (bodies.units() == nullptr) bodies.adopt(create<Crowd>());
  return *static_cast<Crowd*>(bodies.units());
}

UnitDef Crowd::admit(const Bodies<2>& bodies, UnitDef def) {
  def.radius = static_cast<float>(def.radius);
  const Walls walls(bodies);
  def.position = WallSlide(walls).placed_clear({def.position, def.radius, def.blocked_by});
  note_unit(def);
  return def;
}

void Crowd::note_unit(const UnitDef& def) {
  bounds_ = merged(bounds_, inflated(Box2{def.position, def.position}, def.radius));
  layers_ |= def.layers;
  blocked_by_ |= def.blocked_by;
}

Result<UnitId> Crowd::add(const Bodies<2>& bodies, const UnitDef& def) {
  if (units.count() == 0) seen_revision_ = bodies.changes().revision();
  return units.add(admit(bodies, def));
}

void Crowd::replace(const Bodies<2>& bodies, std::uint32_t dense, const UnitDef& def) {
  units.replace(dense, admit(bodies, def));
}

void Crowd::step(const Bodies<2>& bodies, double dt, const Executor& executor) {
  const UnitStats gather_stats = units.gather_stats(0, executor);
  // The slack keeps a step of just the safe length whole, however it was rounded.
  const double travel = sqrt(gather_stats.max_speed_squared) * dt;
  const int substeps = 1 + static_cast<int>(min(travel / unit_safe_step * 0.999, max_substeps - 1));
  const double longest_move = min(travel / substeps + 2 * unit_safe_step, longest_wall_slide);
  steps_per_second_ = substeps / dt;
  if (bodies.changes().revision() != seen_revision_) forget_lost_walls(units, Walls(bodies));
  bool strayed = false;
  for (int substep = 0; substep < substeps; ++substep) {
    units.sort(Units::Moves::drop, gather_stats, executor);
    if (units.count() == 0) return;
    const double max_radius = units.tiers().back().max_radius;
    bounds_ = inflated(units.sorted_bounds(), max_radius * (1 + max(longest_move, unit_drift)));
    const Walls walls(bodies, bounds_, blocked_by_);
    const std::uint32_t* marks = mark_near_bodies(bodies, walls, longest_move);
    strayed = move(walls, marks, static_cast<float>(dt / substeps), executor);
    // Springs can add up to one safe step to a unit's own.
    strayed = strayed || travel / substeps + unit_safe_step > unit_drift;
    seen_revision_ = bodies.changes().revision();
  }
  if (!strayed) return;
  units.sort(Units::Moves::keep, gather_stats, executor);
  bounds_ = inflated(units.sorted_bounds(), units.tiers().back().max_radius);
}

// Returns whether the walls have put a unit too far from where it was sorted.
bool Crowd::move(const Walls& walls, const std::uint32_t* marks, float dt,
                 const Executor& executor) {
  std::atomic<bool> strayed = false;
  const UnitArrays arrays = units.arrays();
  const CrowdKernels& kernel = crowd_kernels();
  for (const UnitTier& tier : units.tiers()) {
    in_jobs(executor, tier.begin, tier.end, [&](std::uint32_t begin, std::uint32_t end) {
      kernel.publish_units(arrays, tier, begin, end);
    });
  }
  for (const UnitTier& tier : units.tiers()) {
    in_jobs(executor, tier.begin, tier.end, [&](std::uint32_t begin, std::uint32_t end) {
      kernel.plan_moves(arrays, tier, begin, end, dt);
      start_squeezes(units, arrays, walls, begin, end, steps_);
      if (move_among_walls(units, arrays, walls, marks, begin, end)) strayed = true;
    });
  }
  units.points.swap(units.spare);
  ++steps_;
  return strayed;
}

// Marks the units near bodies other than fast grids. Going from the bodies to the units spares most
// units a query of the broad phase, and needs no cache. `travel` is the longest move, in radii.
// Returns the marks by dense index, or null if there are none.
const std::uint32_t* Crowd::mark_near_bodies(const Bodies<2>& bodies, const Walls& walls,
                                             double travel) {
  std::uint32_t* marks = nullptr;
  // Past this much work it is quicker to let every unit search.
  std::int64_t budget = std::int64_t{units.count()} * 8;
  const auto mark = [&](const Box2& region, std::uint32_t what) {
    if (marks == nullptr) std::fill_n(marks = units.order.data(), units.count(), 0);
    budget -= 8;
    units.visit_near(region, travel, [&](std::uint32_t begin, std::uint32_t end) {
      budget -= (end - begin) / 4;
      for (std::uint32_t i = begin; i < end; ++i) {
        const Vec2 at = units.position(i);
        if (intersects(region, inflated(Box2{at, at}, units.radius(i) * (1 + travel)))) {
          marks[i] |= what;
        }
      }
    });
  };
  bodies.visit_solids(bounds_, blocked_by_, [&](const Body<2>& body) {
    if (may_enclose(body)) {
      const bool known =
          bodies.changes().visit_layer_since(body.layers, seen_revision_, [&](auto& change) {
            if (change.body == body.id.index) mark(change.region, maybe_enclosed);
          });
      if (!known) mark(bodies.proxy(body.id.index).bounds, maybe_enclosed);
    }
    if (budget < 0 || walls.is_fast(body)) return true;
    visit_pieces<2>(body.shape, body.pose, bounds_, [&](const Piece<2>& piece) {
      mark(bounds(piece.convex), near_a_body);
      return budget >= 0;
    });
    return true;
  });
  if (marks != nullptr && budget < 0) {
    for (std::uint32_t i = 0; i < units.count(); ++i) marks[i] |= near_a_body;
  }
  return marks;
}

}  // namespace surefoot::detail
