#include "crowd/touched_walls.hpp"

#include "crowd/character_walls.hpp"
#include "crowd/nearby_units.hpp"

namespace surefoot::detail {
namespace {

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

}  // namespace surefoot::detail
