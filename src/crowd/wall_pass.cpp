#include "crowd/wall_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "crowd/jobs.hpp"
#include "crowd/wall_slide.hpp"

namespace surefoot::detail {
namespace {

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

Vec2 in_world(Vec2 point) {
  return min(max(point, splat<2>(-max_coordinate)), splat<2>(max_coordinate));
}

}  // namespace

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

// Marks the units near bodies other than fast grids. Going from the bodies to the units spares most
// units a query of the broad phase, and needs no cache.
WallPass::WallPass(Units& units, const Bodies<2>& bodies, const Box2& region, std::uint32_t mask,
                   std::uint64_t seen_revision, double travel)
    : units_(units), walls_(bodies, region, mask) {
  // Past this much work it is quicker to let every unit search.
  std::int64_t budget = std::int64_t{units_.count()} * 8;
  const auto mark = [&](const Box2& near, std::uint32_t what) {
    if (marks_ == nullptr) std::fill_n(marks_ = units_.order.data(), units_.count(), 0);
    budget -= 8;
    units_.visit_near(near, travel, [&](std::uint32_t begin, std::uint32_t end) {
      budget -= (end - begin) / 4;
      for (std::uint32_t i = begin; i < end; ++i) {
        const Vec2 at = units_.position(i);
        if (intersects(near, inflated(Box2{at, at}, units_.radius(i) * (1 + travel)))) {
          marks_[i] |= what;
        }
      }
    });
  };
  bodies.visit_solids(region, mask, [&](const Body<2>& body) {
    if (may_enclose(body)) {
      const bool known =
          bodies.changes().visit_layer_since(body.layers, seen_revision, [&](auto& change) {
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
  if (marks_ != nullptr && budget < 0) {
    for (std::uint32_t i = 0; i < units_.count(); ++i) marks_[i] |= near_a_body;
  }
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
  std::fill(&units_.wall_x[begin], &units_.wall_x[end], 0.0F);
  std::fill(&units_.wall_y[begin], &units_.wall_y[end], 0.0F);
  WallSlide slide(walls_);
  bool strayed = false;
  for (std::size_t n = 0; n < near_count; ++n) {
    const std::uint32_t i = near_walls[n];
    const Disc disc = {units_.position(i), units_.radius(i), masks[n]};
    const Vec2 to = slide_unit(units_, i, disc, marks_ != nullptr ? marks_[i] : 0, slide);
    units_.spare[i] = in_world(to);
    strayed = strayed || norm_squared(to - disc.center) > square(disc.radius * unit_drift);
  }
  return strayed;
}

}  // namespace surefoot::detail
