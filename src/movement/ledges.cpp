// The probe is a small ball. It is sized to fit just inside the cone of walkable slopes that opens
// upward from a point, so it is free there only if the point is on a tread.
#include "movement/ledges.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
double ball_height(const MoveContext<D>& context) {
  return context.radius * tolerance::tread_room;
}

template <int D>
double ball_radius(const MoveContext<D>& context) {
  return ball_height(context) * context.profile.walkable_cosine();
}

// Drops the ball from over `point` until it is `depth` below. The contact's gap is negative if
// there was no room to start.
template <int D>
std::optional<Impact<D>> drop_ball(const MoveContext<D>& context, Vec<D> point, double depth) {
  const double radius = ball_radius(context);
  return first_impact(context.around, probe_ball<D>(radius),
                      point + context.up * ball_height(context), -context.up,
                      ball_height(context) - radius + depth, IfInside::give_up);
}

template <int D>
bool had_no_room(const std::optional<Impact<D>>& impact) {
  return impact && impact->contact.gap < 0;
}

template <int D>
bool is_on_floor(const MoveContext<D>& context, const std::optional<Impact<D>>& impact) {
  return impact && !had_no_room(impact) && context.is_floor(impact->contact);
}

// The horizontal distance in which the steepest walkable slope climbs from the contact to
// `ceiling`.
template <int D>
double run_to(const MoveContext<D>& context, const Contact<D>& contact, double ceiling) {
  const double tangent = max(context.profile.walkable_tangent(), tolerance::flattest_riser);
  return max(ceiling - context.height(contact.point), 0) / tangent;
}

// Where the ball is when its lowest point is over the contact, at the height `ceiling`.
template <int D>
Vec<D> ball_over(const MoveContext<D>& context, const Contact<D>& contact, double ceiling) {
  return context.horizontal(contact.point) + context.up * (ceiling + ball_radius(context));
}

// Whether the steep face of `contact` continues into the contact `above`, or is a bevel at its
// foot.
template <int D>
bool continues_into(const MoveContext<D>& context, const Contact<D>& contact,
                    const Contact<D>& above) {
  if (is_slope(context, above)) return false;
  const Vec<D> offset = above.point - contact.point;
  const double forward = dot(offset, contact.normal);
  if (abs(forward) < ball_radius(context) &&
      dot(above.normal, contact.normal) > tolerance::same_face_cosine) {
    return true;
  }
  const Vec<D> ahead = inward(context, contact);
  // The face's own top edge is in its plane, where rounding must not decide.
  return forward > -context.collider.graze && dot(offset, ahead) < context.radius &&
         dot(inward(context, above), ahead) > tolerance::same_face_cosine;
}

// Not inlined, so that the sweep is not on the stack during a search of the world.
template <int D, class Obstacle>
[[gnu::noinline]] std::optional<Impact<D>> impact_with(const Obstacle& obstacle,
                                                       const Collider<D>& ball, Vec<D> start,
                                                       Vec<D> ahead, double run) {
  std::optional<Impact<D>> impact;
  Sweep<D>(ball, start, ahead, run, IfInside::give_up).test(obstacle, impact);
  return impact;
}

}  // namespace

template <int D>
std::optional<Contact<D>> tread_at(const MoveContext<D>& context, const Contact<D>& contact) {
  // A little inward of an edge, the ball lands on the tread and not on the riser's rim.
  const double inset = ball_radius(context) * tolerance::probe_inset;
  const double allowance = inset * context.profile.walkable_tangent();
  const Vec<D> over = contact.point + inward(context, contact) * inset + context.up * allowance;
  const auto landing = drop_ball(context, over, 2 * allowance + inset);
  if (had_no_room(landing)) return std::nullopt;
  Contact<D> tread = contact;
  tread.surface = context.up;  // The rim of a sheet has no face to stand on.
  if (landing && !landing->contact.feature.is_round_character() &&
      context.is_walkable(landing->contact.surface)) {
    tread.surface = landing->contact.surface;
    tread.feature = landing->contact.feature;
  }
  return tread;
}

template <int D>
double step_ceiling(const MoveContext<D>& context, const Contact<D>& contact, double foothold) {
  const double ceiling = foothold + context.step_limit();
  const double depth = context.height(contact.point) - foothold;
  if (depth <= 0) return ceiling;
  const Vec<D> before = contact.point - inward(context, contact) * (2 * ball_radius(context));
  const double allowance = 2 * ball_radius(context) * context.profile.walkable_tangent();
  const auto base = drop_ball(context, before + context.up * allowance, depth + 2 * allowance);
  if (!is_on_floor(context, base) || !base->contact.on_face()) return ceiling;
  // The height of the base's plane under the contact.
  const Contact<D>& floor = base->contact;
  const double height =
      context.height(contact.point) -
      dot(contact.point - floor.point, floor.normal) / context.height(floor.normal);
  // The base must lead down to the character: a one-way platform at its chest does not.
  const double tangent = norm(context.horizontal(floor.normal)) / context.height(floor.normal);
  const double reach = context.radius * (1 + tolerance::substep);
  const double raised = height + context.step_limit();
  const bool leads_up =
      height <= ceiling + reach * tangent && raised <= highest_step_ceiling(context, foothold);
  return leads_up ? max(raised, ceiling) : ceiling;
}

template <int D>
bool rises_past(const MoveContext<D>& context, const Contact<D>& contact, double ceiling) {
  if (context.height(contact.point) > ceiling) return true;
  const double radius = ball_radius(context);
  const Collider<D> ball = passing_platforms(probe_ball<D>(radius), context.collider);
  const Vec<D> ahead = inward(context, contact);
  const Vec<D> start = ball_over(context, contact, ceiling) - ahead * (radius / 2);
  // At a vertical wall the ball has no room to start, which is the cheapest test.
  if (context.around.is_in_wall(ball, start)) return true;
  const bool leans = contact.on_face() && context.height(contact.normal) > tolerance::right_angle;
  const double run = leans ? run_to(context, contact, ceiling) + radius : 0;
  const auto blocks = [&](const auto& obstacle) {
    const auto impact = impact_with(obstacle, ball, start, ahead, run);
    return impact && (had_no_room(impact) || continues_into(context, contact, impact->contact));
  };
  return context.around.any_of(Sweep<D>(ball, start, ahead, run).path(), blocks);
}

template <int D>
bool has_top(const MoveContext<D>& context, const Contact<D>& contact, Vec<D> at, double ceiling) {
  if (rises_past(context, contact, ceiling)) return false;
  const Vec<D> ahead = inward(context, contact);
  const double run = run_to(context, contact, ceiling);
  // Sweep the character forward with its feet at `ceiling`. If that is clear, the face has a top.
  const Vec<D> raised = at + context.up * (ceiling - context.feet_height(at));
  const double overhang = max(dot(contact.point - at, ahead), 0);
  const auto blocker =
      first_impact(context.around, context.collider, raised, ahead,
                   context.collider.is_box() ? run : overhang + run, IfInside::pass);
  if (!blocker || is_slope(context, blocker->contact)) return true;

  // The blocker may stand behind the top, as a wall or the next stair does.
  const Vec<D> start = ball_over(context, contact, ceiling);
  const auto stop = first_impact(context.around, probe_ball<D>(ball_radius(context)), start, ahead,
                                 run, IfInside::give_up);
  if (had_no_room(stop)) return false;
  const Vec<D> normal = blocker->contact.normal;
  if (!stop && context.height(normal) <= tolerance::upward_sine) return true;
  const double room = ceiling - context.height(contact.point);
  for (int probe = tolerance::top_probes; probe > 0; --probe) {
    const double share = 1.0 * probe / tolerance::top_probes;
    const Vec<D> over = start + ahead * ((stop ? stop->distance : run) * share);
    const auto landing = first_impact(context.around, probe_ball<D>(ball_radius(context)), over,
                                      -context.up, room + context.skin, IfInside::give_up);
    // If the ball falls below the contact, it is beyond the top already.
    if (!landing || is_on_floor(context, landing)) return true;
  }
  return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                          \
  template std::optional<Contact<D>> tread_at(const MoveContext<D>&, const Contact<D>&); \
  template double step_ceiling(const MoveContext<D>&, const Contact<D>&, double);        \
  template bool rises_past(const MoveContext<D>&, const Contact<D>&, double);            \
  template bool has_top(const MoveContext<D>&, const Contact<D>&, Vec<D>, double);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
