// Ledges are felt for with a small ball. It is sized to fit just inside the cone of walkable
// slopes that opens upward from a point, so it is free there only if the point is a top.
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
double ball_height(const Walker<D>& walker) {
  return walker.radius * tolerance::ledge_probe;
}

template <int D>
double ball_radius(const Walker<D>& walker) {
  return ball_height(walker) * walker.profile.walkable_cosine();
}

// The level direction from the character into what it touches.
template <int D>
Vec<D> inward(const Walker<D>& walker, const Contact<D>& contact) {
  return unit_or(-walker.level(contact.normal), {});
}

// Drops a ball from over `point` until it is `depth` below. A larger ball starts with its bottom
// at the same height. The contact's gap is negative if there was no room to start.
template <int D>
std::optional<Impact<D>> drop_ball(const Walker<D>& walker, Vec<D> point, double radius,
                                   double depth) {
  const double clearance = ball_height(walker) - ball_radius(walker);
  return first_impact(walker.around, feeler<D>(radius), point + walker.up * (clearance + radius),
                      -walker.up, clearance + depth, IfInside::give_up);
}

template <int D>
bool had_no_room(const std::optional<Impact<D>>& impact) {
  return impact && impact->contact.gap < 0;
}

// How far `point` is above the plane of a foothold.
template <int D>
double height_over(const Walker<D>& walker, Vec<D> point, const Foothold<D>& plane) {
  return dot(point - plane.point, plane.normal) / walker.height(plane.normal);
}

// How far `point` is above `from`, or above the slope that goes on from it.
template <int D>
double height_from(const Walker<D>& walker, const Foothold<D>& from, Vec<D> point) {
  return min(walker.height(point - from.point), height_over(walker, point, from));
}

// Follows a steep face up to the step limit, and feels for a top behind it.
template <int D>
std::optional<Contact<D>> top_of_riser(const Walker<D>& walker, const Contact<D>& riser,
                                       double room) {
  const double lean = max(walker.height(riser.normal), 0);
  const double setback = room * lean / sqrt(1 - square(lean));
  const double radius = ball_radius(walker);
  const Vec<D> limit = riser.point + walker.up * room + inward(walker, riser) * setback;
  // The small ball finds a tread. It falls behind a ridge, which the wide one finds.
  for (const double size : {radius, radius + setback}) {
    const auto landing = drop_ball(walker, limit, size, room + size);
    if (had_no_room(landing)) return std::nullopt;
    if (!landing || landing->contact.source.is_character()) continue;
    const Contact<D>& found = landing->contact;
    const double climb = walker.height(found.point - riser.point);
    if (climb < -walker.skin || climb > room) continue;
    if (found.on_face() && walker.is_walkable(found.normal)) return found;
    if (auto top = top_at(walker, found)) return top;
  }
  return std::nullopt;
}

}  // namespace

template <int D>
std::optional<Contact<D>> top_at(const Walker<D>& walker, const Contact<D>& contact) {
  // A little inward of an edge, the ball lands on the tread and not on the riser's rim.
  const double inset = ball_radius(walker) / 16;
  const double allowance = inset * walker.profile.walkable_tangent();
  const Vec<D> over = contact.point + inward(walker, contact) * inset + walker.up * allowance;
  const auto landing = drop_ball(walker, over, ball_radius(walker), 2 * allowance + inset);
  if (had_no_room(landing)) return std::nullopt;
  Contact<D> top = contact;
  top.surface = walker.up;  // The rim of a sheet has no face to stand on.
  if (landing && !landing->contact.source.is_character() &&
      walker.is_walkable(landing->contact.surface)) {
    top.surface = landing->contact.surface;
    top.source = landing->contact.source;
  }
  return top;
}

template <int D>
std::optional<Ledge<D>> find_ledge(const Walker<D>& walker, const Contact<D>& contact,
                                   const Foothold<D>& from) {
  const bool overhangs = walker.height(contact.normal) < -tolerance::slope_cosine;
  const double room = walker.step_limit() - height_from(walker, from, contact.point);
  if (contact.source.is_character() || overhangs || room < 0) return std::nullopt;

  if (!contact.on_face()) {
    if (const auto top = top_at(walker, contact)) return Ledge<D>{*top, true};
  }
  if (walker.is_walkable(contact.normal)) return std::nullopt;
  if (const auto top = top_of_riser(walker, contact, room)) return Ledge<D>{*top, false};
  return std::nullopt;
}

template <int D>
double step_between(const Walker<D>& walker, const Foothold<D>& lower, const Foothold<D>& upper) {
  return min(height_from(walker, lower, upper.point), -height_over(walker, lower.point, upper));
}

template <int D>
bool is_within_step_up(const Walker<D>& walker, const Contact<D>& floor, const Foothold<D>& from) {
  const Foothold<D> reached = foothold_at(walker, floor);
  const double limit = walker.step_limit();
  if (walker.height(reached.point - from.point) <= limit) return true;
  if (step_between(walker, from, reached) <= limit) return true;
  // The edge may be the end of a short ramp that the foot never touched.
  const double radius = ball_radius(walker);
  const Vec<D> before = floor.point - inward(walker, floor) * (2 * radius);
  const auto base =
      drop_ball(walker, before, radius, limit + 2 * radius * walker.profile.walkable_tangent());
  if (had_no_room(base)) return true;  // The ground is as high there, so this is no step up.
  return base && walker.is_floor(base->contact) &&
         step_between(walker, foothold_at(walker, base->contact), reached) <= limit;
}

template std::optional<Contact<2>> top_at(const Walker<2>&, const Contact<2>&);
template std::optional<Contact<3>> top_at(const Walker<3>&, const Contact<3>&);
template std::optional<Ledge<2>> find_ledge(const Walker<2>&, const Contact<2>&,
                                            const Foothold<2>&);
template std::optional<Ledge<3>> find_ledge(const Walker<3>&, const Contact<3>&,
                                            const Foothold<3>&);
template double step_between(const Walker<2>&, const Foothold<2>&, const Foothold<2>&);
template double step_between(const Walker<3>&, const Foothold<3>&, const Foothold<3>&);
template bool is_within_step_up(const Walker<2>&, const Contact<2>&, const Foothold<2>&);
template bool is_within_step_up(const Walker<3>&, const Contact<3>&, const Foothold<3>&);

}  // namespace surefoot::detail::movement
