#include "movement/nudge.hpp"

namespace surefoot::detail::movement {
namespace {

// How far the collider must go along `side` to be clear of all that it overlaps at `at`.
double offset_to_clear(const MoveContext<2>& context, Vec2 at, Vec2 side) {
  const double trailing = dot(support(convex_at(context.collider, at), -side), side);
  double offset = 0;
  context.around.visit({context.collider, at}, [&](const SolidObstacle<2>& obstacle) {
    if (obstacle.front() != Vec2{}) return infinity;
    const double needed = dot(support(obstacle.convex, side), side) - trailing;
    if (needed > offset && context.collider.is_inside(obstacle.gap(context.collider, at).size)) {
      offset = needed;
    }
    return infinity;
  });
  return offset;
}

}  // namespace

bool nudge(const MoveContext<2>& context, const Contact<2>& contact, Vec2& at, Vec2& wish,
           bool falls) {
  const bool from_above = context.profile.is_top_down();
  // A box always slips into a gap that it slides past, and over seams, as a circle does by itself.
  const bool slips = from_above && context.collider.solid != nullptr;
  if ((context.def.nudge <= 0 && !slips) || contact.feature.is_character()) return false;

  const Vec2 ahead = from_above && contact.on_face() ? -contact.normal : unit_or(wish, {});
  const Vec2 look = ahead * (context.resting_slack());
  Vec2 best_side;
  double best_offset = infinity;
  for (const Vec2 side : {perpendicular(ahead), -perpendicular(ahead)}) {
    const double sliding = dot(wish, side);
    if (sliding < -context.negligible()) continue;
    // A character that falls is not lifted here, or it could be lifted and fall back without end.
    // It lands on the corner by a step instead; see air_move.cpp.
    if (context.height(side) * (falls ? 1 : -1) > tolerance::right_angle) continue;
    const double reach = max(context.def.nudge, slips ? max(sliding, context.skin) : 0);
    const double offset = offset_to_clear(context, at + look, side);
    if (offset <= 0 || offset > reach || offset >= best_offset) continue;
    Vec2 trial = at;
    if (context.advance(trial, side * offset) || context.advance(trial, look)) continue;
    best_side = side;
    best_offset = offset;
  }
  if (best_offset == infinity) return false;

  if (from_above) {
    const double sliding = dot(wish, best_side);
    const double budget = best_offset <= sliding ? sliding : norm(wish);
    if (budget < best_offset) {
      at += best_side * budget;
      wish = {};
      return true;
    }
    wish = wish * (1 - best_offset / budget);
  }
  // End just past the corner: exactly corner to corner, rounding would decide which side is hit.
  at += best_side * best_offset + ahead * min(4 * context.collider.graze, context.skin);
  return true;
}

}  // namespace surefoot::detail::movement
