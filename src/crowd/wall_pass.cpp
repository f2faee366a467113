#include "crowd/wall_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "crowd/character_walls.hpp"
#include "crowd/jobs.hpp"

namespace surefoot::detail {
namespace {

// Marks: why a unit needs more than the tile lookup in its move.
constexpr std::uint32_t near_a_body = 1;     // Near a body that is not a fast grid of `Walls`.
constexpr std::uint32_t maybe_enclosed = 2;  // A concave polygon may have appeared around it.
constexpr std::uint32_t near_a_character = 4;

// A unit forgets a character that has stepped up to this many of the unit's radii away. After a
// longer step, it waits for one substep.
constexpr double character_stride = 1;

// A unit does not plan to walk into the wall that it last touched, so it must forget that wall if
// it is removed. The unit has slid no further than its last move from the point of contact, which
// bounds the search.
void forget_lost_wall(Units& units, std::uint32_t i, const Walls& walls) {
  if (units.wall_x[i] == 0 || units.slot[i] == Units::none) return;
  const Vec2 rim = units.position(i) + Vec2{units.wall_x[i], units.wall_y[i]} * units.radius(i);
  const double reach =
      norm(Vec2{units.move_x[i], units.move_y[i]}) + 2 * touching_wall * units.radius(i);
  if (walls.clearance(rim, reach, units.blocked_by(i), WallSet::all) >= reach) {
    units.wall_x[i] = units.wall_y[i] = 0;
  }
}

// Visits the units that come within `margin` of their radii of `region`. Returns how many entries
// it has read.
std::uint32_t visit_units(const Units& units, const Box2& region, double margin,
                          FunctionRef<void(std::uint32_t)> visit) {
  std::uint32_t count = 0;
  units.visit_near(region, margin, [&](std::uint32_t begin, std::uint32_t end) {
    count += end - begin;
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 at = units.position(i);
      if (intersects(region, inflated(Box2{at, at}, units.radius(i) * (1 + margin)))) visit(i);
    }
  });
  return count;
}

// The same for the units near each character that is a wall to them. No character is one to a unit
// that holds.
void visit_near_characters(const Units& units, const Bodies<2>& bodies, const Box2& region,
                           std::uint32_t mask, double margin,
                           FunctionRef<void(std::uint32_t)> visit) {
  if (!bodies.has_characters(mask) || units.count() == 0) return;
  const double widest = smallest(half_size(region));  // No radius is more.
  bodies.visit_characters(inflated(region, widest * margin), mask, [&](const Body<2>& body) {
    visit_units(units, bodies.proxy(body.id.index).bounds, margin, [&](std::uint32_t i) {
      if (units.slot[i] != Units::none && (units.blocked_by(i) & body.layers) != 0 &&
          !units.is_holding(i))
        visit(i);
    });
    return true;
  });
}

}  // namespace

void note_wall(Units& units, std::uint32_t i, Vec2 wall) {
  constexpr double wall_x_epsilon = 1e-9;
  if (wall == Vec2{}) return;
  units.wall_x[i] = static_cast<float>(abs(wall.x) < wall_x_epsilon ? wall_x_epsilon : wall.x);
  units.wall_y[i] = static_cast<float>(wall.y);
}

void forget_lost_walls(Units& units, const Walls& walls) {
  for (std::uint32_t i = 0; i < units.end(); ++i) forget_lost_wall(units, i, walls);
}

void face_characters(Units& units, const WallMemory& memory, const Bodies<2>& bodies,
                     const Box2& region, std::uint32_t mask) {
  const Walls walls(bodies);
  visit_near_characters(units, bodies, region, mask, character_stride, [&](std::uint32_t i) {
    forget_lost_wall(units, i, walls);
    const Disc disc = {units.position(i), units.radius(i), units.blocked_by(i)};
    note_wall(units, i,
              CharacterSlide(bodies, disc, units.wanted(i), memory.passing(units.slot[i])).wall());
  });
}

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
  // A slide along a wall that the plan did not know of may lead into a neighbour. Only a unit that
  // is on its way can afford that: in a resting crowd it would be pushed back, again and again.
  if (units_.wall_x[i] == 0 && units_.stall[i] >= stall_until_tired && marks <= near_a_body) {
    const double deflection = dot(move - (to - from), wall), approach = dot(move, wall);
    if (deflection > 0 && deflection <= approach) {
      to = slide.moved(disc, move * (1 - deflection / approach), WallSet::all, rules);
    }
  }
  // The plan has counted the whole move as progress.
  const double lost = dot(move - (to - from), unit_or(units_.wanted(i), {})) / disc.radius;
  units_.stall[i] += static_cast<float>(std::clamp(lost, -1.0, 1.0)) * stall_relief;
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
