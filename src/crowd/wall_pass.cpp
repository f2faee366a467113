#include "crowd/wall_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "crowd/character_walls.hpp"
#include "crowd/jobs.hpp"
#include "crowd/nearby_units.hpp"
#include "crowd/touched_walls.hpp"

namespace surefoot::detail {
namespace {

// Marks: why a unit needs more than the tile lookup in its move.
constexpr std::uint32_t near_a_body = 1;     // Near a body that is not a fast grid of `Walls`.
constexpr std::uint32_t maybe_enclosed = 2;  // A concave polygon may have appeared around it.
constexpr std::uint32_t near_a_character = 4;

// A unit has settled if walls leave less than the first fraction of its step, which is just above
// the least step that it takes. Then it stays so up to the second, as others may jostle it.
constexpr double stopping_sine = 0.045, stopped_sine = 0.2;
// Its `press`. That is a little above any other level, so the next substep can still tell it.
constexpr float stopped_press = 0.75F / settled_levels - 1;

// Whether walls have left so little of a move that a unit at rest drops it. It would only creep, or
// shake in a corner. A move out of a wall is no such rest: that leads against the planned one.
bool is_creep(const Disc& disc, Vec2 planned, Vec2 made) {
  constexpr double least_slide = 0.002;  // In radii.
  return norm_squared(made) < min(square(least_slide * disc.radius), norm_squared(planned) / 2) &&
         dot(made, made - planned) <= wall_tolerance(disc) * norm(planned);
}

}  // namespace

// Going from the bodies to the units spares most units a query of the broad phase, and needs no
// cache.
WallPass::WallPass(Units& units, WallMemory& memory, const Bodies<2>& bodies, const Box2& region,
                   std::uint32_t mask, std::uint64_t seen_revision, double travel)
    : units_(units), memory_(memory), seen_revision_(seen_revision), walls_(bodies, region, mask) {
  mark_bodies(region, mask, travel);
  visit_near_characters(units, bodies, region, mask, travel,
                        [&](std::uint32_t i) { marks_of(i) |= near_a_character; });
  for (const std::uint32_t slot : memory.crushed_slots()) {
    if (const std::uint32_t i = units.links[slot].dense; i < units.end())
      marks_of(i) |= maybe_enclosed;
  }
}

std::uint32_t& WallPass::marks_of(std::uint32_t dense) {
  if (marks_ == nullptr) std::fill_n(marks_ = units_.order.data(), units_.count(), 0);
  return marks_[dense];
}

// Marks the units near bodies other than fast grids.
void WallPass::mark_bodies(const Box2& region, std::uint32_t mask, double travel) {
  const Bodies<2>& bodies = walls_.bodies();
  // Past this much work it is quicker to let every unit search.
  std::int64_t budget = std::int64_t{units_.count()} * 8;
  const auto mark = [&](const Box2& near, std::uint32_t what) {
    budget -=
        8 + visit_units(units_, near, travel, [&](std::uint32_t i) { marks_of(i) |= what; }) / 4;
  };
  bodies.visit_solids(region, mask, [&](const Body<2>& body) {
    if (may_enclose(body)) {
      const bool known =
          bodies.changes().visit_layer_since(body.layers, seen_revision_, [&](auto& change) {
            if (change.body == body.id.index) mark(change.region, maybe_enclosed);
          });
      if (!known) mark(bodies.proxy(body.id.index).bounds, maybe_enclosed);
    }
    if (budget < 0 || walls_.is_fast(body)) return true;
    visit_pieces<2>(body.shape, body.pose, region, [&](const Piece<2>& piece) {
      mark(bounds(piece.convex), near_a_body);
      return budget >= 0;
    });
    return true;
  });
  for (std::uint32_t i = 0; budget < 0 && i < units_.count(); ++i) marks_of(i) |= near_a_body;
}

// Tells the solver that a tired unit is the cause of a siege, if the walls alone stop it: one that
// it faces, or the two of a corner. `slide` has just moved it, or left it in place.
void WallPass::settle_if_stopped(std::uint32_t i, Vec2 wall, const WallSlide& slide,
                                 bool has_moved) const {
  const Vec2 heading = unit_or(units_.wanted(i), {});
  if (heading == Vec2{} || units_.is_holding(i)) return;
  const bool was_stopped = units_.press[i] == stopped_press + 1 / settled_levels;
  const bool faces_wall = dot(heading, wall) > 0 &&
                          abs(cross(heading, wall)) < (was_stopped ? stopped_sine : stopping_sine);
  // At a vertex the least nudge would send it round, and it may be the jamb of a gate.
  const bool is_poised = faces_wall && wall == -slide.touched() && slide.touches_vertex();
  if ((faces_wall && !is_poised) ||
      (!has_moved && slide.wedges(heading * (units_.radius(i) * unit_safe_step), stopping_sine))) {
    units_.press[i] = stopped_press;
  }
}

// Returns where a unit ends among the walls, and notes its real move and what it touches.
Vec2 WallPass::slide_unit(std::uint32_t i, Disc disc, WallSlide& slide) const {
  const std::uint32_t marks = marks_ != nullptr ? marks_[i] : 0;
  const std::uint32_t slot = units_.slot[i];
  const Vec2 from = disc.center;
  const Vec2 move = {units_.move_x[i], units_.move_y[i]};
  // A crushed unit waits to be released. A search would put it on the other side of the press.
  const SlideRules rules = {memory_.is_crushed(slot) ? Escape::none : Escape::own_side, false,
                            seen_revision_};
  const bool may_be_enclosed = (marks & maybe_enclosed) != 0 || rules.escape == Escape::none;
  if (may_be_enclosed) disc.center = slide.out_of_polygons(disc, rules);
  Vec2 to = disc.center, wall;
  if (!may_be_enclosed || !slide.is_trapped()) {
    if ((marks & near_a_character) != 0) {
      CharacterSlide among(walls_.bodies(), disc, units_.wanted(i), memory_.passing(slot));
      to = among.moved(slide, move, rules);
      wall = among.wall();
      memory_.set_passing(slot, among.passing());
    } else {
      to = slide.moved(disc, move, marks != 0 ? WallSet::all : WallSet::fast_grids, rules);
    }
  }
  if (slide.is_trapped()) memory_.crush(slot);
  if (wall == Vec2{}) wall = -slide.touched();
  const bool is_tired = units_.stall[i] >= stall_until_tired;
  const bool has_settled = is_tired && units_.press[i] < 0 && units_.press[i] > -1;
  if (is_creep(disc, move, to - from) && (has_settled || units_.wanted(i) == Vec2{})) to = from;
  if (is_tired && wall != Vec2{}) settle_if_stopped(i, wall, slide, to != from);
  // A slide along a wall that the plan did not know of may lead into a neighbour. Only a unit that
  // is on its way can afford that: in a resting crowd it would be pushed back, again and again.
  if (units_.wall_x[i] == 0 && is_tired && marks <= near_a_body) {
    const double deflection = dot(move - (to - from), wall), approach = dot(move, wall);
    if (deflection > 0 && deflection <= approach) {
      to = slide.moved(disc, move * (1 - deflection / approach), WallSet::all, rules);
    }
  }
  if (to != from + move) {
    // The plan has counted the whole move as progress.
    const double lost = dot(move - (to - from), unit_or(units_.wanted(i), {})) / disc.radius;
    units_.stall[i] += static_cast<float>(std::clamp(lost, -1.0, 1.0)) * stall_relief;
  }
  units_.wall_x[i] = units_.wall_y[i] = 0;
  units_.move_x[i] = static_cast<float>(to.x - from.x);
  units_.move_y[i] = static_cast<float>(to.y - from.y);
  note_wall(units_, i, wall);
  return to;
}

bool WallPass::move(const UnitArrays& arrays, std::uint32_t begin, std::uint32_t end) const {
  std::array<std::uint64_t, units_per_job / 64> is_near = {};
  walls_.find_tiles(arrays, begin, end, 1 + touching_wall, is_near.data());
  for (std::uint32_t i = 0; marks_ != nullptr && i < end - begin; ++i) {
    is_near[i / 64] |= std::uint64_t{marks_[begin + i] != 0} << i % 64;
  }
  // Slots are scattered in memory. In a loop of their own, the cache misses overlap.
  std::array<std::uint32_t, units_per_job> near_walls, masks;
  std::size_t near_count = 0;
  for (std::uint32_t word = 0; word < is_near.size(); ++word) {
    for (std::uint64_t left = is_near[word]; left != 0; left &= left - 1) {
      near_walls[near_count++] = begin + word * 64 + std::countr_zero(left);
    }
  }
  for (std::size_t n = 0; n < near_count; ++n) masks[n] = units_.blocked_by(near_walls[n]);

  crowd_kernels().add_moves(arrays, begin, end, max_coordinate, &units_.spare.data()->x);
  WallSlide slide(walls_);
  bool strayed = false;
  std::uint32_t next = begin;
  const auto clear_walls_until = [&](std::uint32_t last) {
    std::fill(&units_.wall_x[next], &units_.wall_x[last], 0.0F);
    std::fill(&units_.wall_y[next], &units_.wall_y[last], 0.0F);
    next = last + 1;
  };
  for (std::size_t n = 0; n < near_count; ++n) {
    const std::uint32_t i = near_walls[n];
    clear_walls_until(i);
    const Disc disc = {units_.position(i), units_.radius(i), masks[n]};
    const Vec2 to = slide_unit(i, disc, slide);
    units_.spare[i] = in_world(to);
    strayed = strayed || norm_squared(to - disc.center) > square(disc.radius * unit_drift);
  }
  clear_walls_until(end);
  return strayed;
}

}  // namespace surefoot::detail
