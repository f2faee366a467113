#include "crowd/knockback.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "crowd/unit_sweep.hpp"

namespace surefoot::detail {
namespace {

// One part of a knocked unit's way shoves at most the first number of units, and the second for
// each that it meets itself. Those behind them stand firm.
constexpr std::size_t base_shoves = 56;
constexpr std::size_t shoves_per_contact = 8;

}  // namespace

void Knockback::step(UnitSweep& sweep, double dt) {
  const Units& units = sweep.units();
  list_moves(units, dt);
  for (const Move& move : knocked_) {
    const std::uint32_t dense = units.links[move.slot].dense;
    UnitWay way(move.slot, move.displacement);
    // Shoves count toward its own way. Otherwise the knocks of a row of units would add up.
    way.left -= max(dot(units.position(dense) - move.start, way.direction), 0);
    const double shoved_below = units.radius(dense) * much_larger;
    const auto make_way = [&](Vec2 part) {
      way.parts += shove_aside(sweep, move.slot, part, shoved_below);
    };
    for (bool goes_on = way.left > 0 && sweep.is_movable(dense); goes_on;) {
      goes_on = sweep.advance(way, shoved_below, make_way);
    }
  }
  knocked_.clear();
  shoved_.clear();
}

// Also fades the knocks. A move is the integral of the velocity, so it is the same at any tick
// rate.
void Knockback::list_moves(const Units& units, double dt) {
  sort_items(knocks.begin(), knocks.end(), [](const Knock& a, const Knock& b) {
    return std::tie(a.unit.index, a.seconds_left, a.velocity.x, a.velocity.y) <
           std::tie(b.unit.index, b.seconds_left, b.velocity.x, b.velocity.y);
  });
  std::size_t kept = 0;
  for (Knock knock : knocks) {
    const std::uint32_t dense = units.dense_index_of(knock.unit);
    if (dense == Units::none) continue;
    if (knocked_.empty() || knocked_.back().slot != units.slot[dense]) {
      knocked_.push_back({units.slot[dense], {}, units.position(dense)});
    }
    const double before = std::exchange(knock.seconds_left, max(knock.seconds_left - dt, 0));
    knocked_.back().displacement +=
        knock.velocity * ((square(before) - square(knock.seconds_left)) / (2 * knock_seconds));
    if (knock.seconds_left > 0) knocks[kept++] = knock;
  }
  knocks.resize(kept);
}

// A breadth-first search finds how far each unit must go to let the one before it pass. Then they
// move, the furthest first. Returns the most parts that one of their ways took, which count toward
// the knocked unit's limit.
int Knockback::shove_aside(UnitSweep& sweep, std::uint32_t slot, Vec2 part, double shoved_below) {
  Units& units = sweep.units();
  shoved_.clear();
  const auto listed = [&](std::uint32_t dense) -> Move& {
    // `order` is a sparse set's index, so what it held before does not matter.
    std::uint32_t& index = units.order[dense];
    if (index >= shoved_.size() || shoved_[index].slot != units.slot[dense]) {
      index = static_cast<std::uint32_t>(shoved_.size());
      shoved_.push_back({units.slot[dense], {}, {}});
    }
    return shoved_[index];
  };
  listed(units.links[slot].dense).displacement = part;
  for (std::size_t next = 0, most = 1; next < shoved_.size() && shoved_.size() <= most; ++next) {
    const Move mover = shoved_[next];
    const auto shove = [&](const UnitObstacle& other) {
      if (!other.is_shoved || units.slot[other.dense] == slot) return;
      // Along the line of their centres at the moment of contact.
      const double fraction = other.free_fraction(mover.displacement);
      const Vec2 normal = unit_or(other.offset - mover.displacement * fraction, {});
      Vec2& displacement = listed(other.dense).displacement;
      displacement +=
          normal * max(dot(normal, mover.displacement * (1 - fraction) - displacement), 0);
    };
    sweep.visit_obstacles(units.links[mover.slot].dense, mover.displacement, shoved_below, shove);
    if (next == 0) most = base_shoves + shoves_per_contact * (shoved_.size() - 1);
  }
  int parts = 0;
  for (std::size_t i = shoved_.size() - 1; i > 0; --i) {
    UnitWay way(shoved_[i].slot, shoved_[i].displacement);
    for (bool goes_on = way.left > 0; goes_on;) goes_on = sweep.advance(way, shoved_below);
    parts = std::max(parts, way.parts);
  }
  return parts;
}

}  // namespace surefoot::detail
