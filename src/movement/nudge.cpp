#include "movement/nudge.hpp"

namespace surefoot::detail::movement {
namespace {

// How far the figure must go along `side` to be clear of all that it is in at `at`.
double offset_to_clear(const Walker<2>& walker, Vec2 at, Vec2 side) {
  const double trailing = dot(support(convex_at(walker.figure, at), -side), side);
  double offset = 0;
  walker.around.visit({walker.figure, at}, [&](const SolidObstacle<2>& obstacle) {
    if (obstacle.front() != Vec2{}) return;
    const double needed = dot(support(obstacle.convex, side), side) - trailing;
    if (needed > offset && is_inside(walker.figure, obstacle.gap(walker.figure, at).size)) {
      offset = needed;
    }
  });
  return offset;
}

}  // namespace

bool nudge(const Walker<2>& walker, const Contact<2>& contact, Vec2& at, Vec2& wish) {
  const bool from_above = walker.profile.is_top_down();
  // A box always slips into a gap that it slides past, and over seams, as a circle does by itself.
  const bool slips = from_above && walker.figure.solid != nullptr;
  if ((walker.def.nudge <= 0 && !slips) || contact.source.is_character()) return false;

  const Vec2 ahead = from_above && contact.on_face() ? -contact.normal : unit_or(wish, {});
  const Vec2 look = ahead * (4 * walker.skin);
  Vec2 best_side;
  double best_offset = infinity;
  for (const Vec2 side : {perpendicular(ahead), -perpendicular(ahead)}) {
    const double sliding = dot(wish, side);
    if (sliding < -walker.negligible()) continue;
    const double reach = max(walker.def.nudge, slips ? max(sliding, walker.skin) : 0);
    const double offset = offset_to_clear(walker, at + look, side);
    if (offset <= 0 || offset > reach || offset >= best_offset) continue;
    Vec2 trial = at;
    if (walker.advance(trial, side * offset) || walker.advance(trial, look)) continue;
    best_side = side;
    best_offset = offset;
  }
  if (best_offset == infinity) return false;

  if (from_above) {
    const double sliding = dot(wish, best_side);
    const double pace = best_offset <= sliding ? sliding : norm(wish);
    if (pace < best_offset) {
      at += best_side * pace;
      wish = {};
      return true;
    }
    wish = wish * (1 - best_offset / pace);
  }
  // A hair past the corner, since corner to corner it would be a toss-up which side is met.
  at += best_side * best_offset + ahead * min(4 * walker.figure.graze, walker.skin);
  return true;
}

}  // namespace surefoot::detail::movement
