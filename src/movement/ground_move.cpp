#include "movement/ground_move.hpp"

#include "movement/ground_snap.hpp"
#include "movement/jitter.hpp"
#include "movement/ledges.hpp"
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

// Camera smoothing: moves into `eye_offset` any change of height that the slope does not explain.
template <int D>
void smooth_eye(const MoveContext<D>& context, const Descent<D>& next) {
  if (context.def.feel.eye_smoothing_time <= 0) return;
  const Vec<D> moved = next.position - context.position;
  const auto jolt_over = [&](const Contact<D>& ground) {
    return is_slope(context, ground) ? dot(moved, ground.normal) / context.height(ground.normal)
                                     : context.height(moved);
  };
  const double before = jolt_over(context.footing->ground);
  const double after = jolt_over(next.footing->ground);
  const double jolt = clamp(0, min(before, after), max(before, after));
  const double most = context.def.step + context.radius;
  context.state.eye_offset = clamp(context.state.eye_offset - jolt, -most, most);
}

template <int D>
void arrive(MoveContext<D>& context, const Descent<D>& descent) {
  smooth_eye(context, descent);
  context.position = descent.position;
  context.footing = descent.footing;
}

// Most substeps end on the face that they began on, and then there is no ground to search for.
template <int D>
bool stays_on_face(MoveContext<D>& context, Vec<D> end) {
  const Feature<D>& face = context.footing->ground.feature;
  if (face.body == nullptr) return false;
  const auto contact =
      resting_contact(context.around, face, context.collider, end, -context.up, FaceRole::ground);
  if (!contact || !context.is_floor(*contact)) return false;
  context.position = end;
  *context.footing = {*contact, context.height(contact->point)};
  return true;
}

// An early exit: nothing blocks the character, and it stays on the same face.
template <int D>
bool walks_freely(MoveContext<D>& context, Vec<D> wish) {
  Surroundings<D>& around = context.around;
  if (D == 2 || around.had_contact() || context.wall.body != nullptr ||
      !context.footing->ground.on_face())
    return false;
  const Vec<D> displacement = along_floor(context.profile, wish, floor_under(context));
  return around.is_clear_ahead(context.collider, context.position, displacement) &&
         stays_on_face(context, context.position + displacement);
}

// Snaps to the ground at the end of a slide, or leaves the ground there.
template <int D>
[[gnu::noinline]] void settle(MoveContext<D>& context, Vec<D> wish, Vec<D> end, double foothold,
                              bool met_wall) {
  const Descent<D> descent = snap_to_ground<D>(context, {end, wish, foothold});
  // A long slip is a fall, which must take time and not happen in one snap. But a slip back from a
  // wall only shows that the character is wedged, and the substep is then undone.
  const Vec<D> moved = descent.position - context.position;
  const bool is_long = is_long_slip(context, wish, end, descent.position) ||
                       (context.height(moved) < -context.resting_slack() && wish != Vec<D>{} &&
                        !makes_progress(context, wish, moved));
  const bool is_wedged = met_wall && dot(moved, wish) <= 0;
  if (descent.footing && (!is_long || is_wedged)) {
    arrive(context, descent);
  } else {
    context.position = end;
    context.footing.reset();
  }
}

template <int D>
void meet_walls(const MoveContext<D>& context, const HorizontalSlide<D>& slide, Vec<D> blocked_part,
                Velocity<D>* velocity) {
  if (slide.walls.empty()) return;
  report_walls(context, slide, blocked_part);
  if (velocity != nullptr) velocity->meet_walls(slide.walls.span());
}

template <int D>
HorizontalSlide<D> slide_on_ground(const MoveContext<D>& context, Vec<D> wish) {
  return slide_horizontally(
      context, context.position, wish,
      {floor_under(context), context.footing->foothold, false, &context.wall});
}

// Takes the step up that gets past the walls of `slide`, if there is one. Returns what is left of
// the wish for the next stair, or zero. `stair` counts from 1.
template <int D>
[[gnu::noinline]] std::optional<Vec<D>> climb(MoveContext<D>& context, Vec<D> wish,
                                              const HorizontalSlide<D>& slide,
                                              Velocity<D>* velocity, int stair) {
  const Vec<D> start = context.position;
  const double foothold = context.footing->foothold;
  const auto step = step_up(context, wish, slide, slide.foothold);
  if (!step) return std::nullopt;
  for (const Contact<D>& contact : slide.contacts) context.note_touch(contact);
  arrive(context, step->landing);
  const Vec<D> rest = wish - context.horizontal(context.position - start);
  // The next stair may have stopped the character. Climb that too, unless the treads are as narrow
  // as a ladder's rungs.
  const bool crossed_tread = norm(wish - rest) >= context.radius * tolerance::running_tread;
  const bool has_climbed = context.footing->foothold > foothold + context.skin;
  if (crossed_tread && stair < tolerance::max_stairs && has_climbed &&
      dot(rest, wish) > context.skin * norm(wish)) {
    return rest;
  }
  meet_walls(context, step->across, rest, velocity);
  return Vec<D>{};
}

// Not inlined, so that the copy is off the stack during the next step up.
template <int D>
[[gnu::noinline]] void slide_again(const MoveContext<D>& context, Vec<D> wish,
                                   HorizontalSlide<D>& slide) {
  slide = slide_on_ground(context, wish);
}

// Takes the substep that begins with `slide`, which each stair replaces. True if it ends on the
// same face, with no snap or step.
template <int D>
bool climb_and_settle(MoveContext<D>& context, Vec<D> wish, HorizontalSlide<D>& slide,
                      Velocity<D>* velocity) {
  int stair = 1;
  for (; !slide.contacts.empty(); ++stair) {
    const auto rest = climb(context, wish, slide, velocity, stair);
    if (!rest) break;
    if (*rest == Vec<D>{}) return false;
    wish = *rest;
    slide_again(context, wish, slide);
  }
  meet_walls(context, slide, wish - context.horizontal(slide.position - context.position),
             velocity);
  if (!slide.walls.empty() && stays_on_face(context, slide.position)) return stair == 1;
  settle(context, wish, slide.position, slide.foothold, !slide.walls.empty());
  return false;
}

// Puts the character back at `position`, standing unless the ground there has gone.
template <int D>
[[gnu::noinline]] void stand(MoveContext<D>& context, Vec<D> position, const Footing<D>& footing) {
  context.position = position;
  context.footing = footing;
  if (stays_on_face(context, position)) return;
  const Descent<D> descent = snap_to_ground<D>(context, {position, {}, footing.foothold});
  if (descent.footing && norm(descent.position - position) <= context.resting_slack()) {
    context.footing = descent.footing;
    return;
  }
  // The character may be partway up a step with a steep face. Do not let it slide back down.
  const auto below =
      first_impact(context.around, context.collider, position, -context.up, context.radius);
  if (below && below->distance <= context.resting_slack() &&
      !below->contact.feature.is_character()) {
    context.footing->ground = below->contact;
    context.footing->ground.surface = context.up;
  } else {
    settle(context, {}, position, footing.foothold, false);
  }
}

// Returns the fraction of the wish that was free of walls, if the substep had to be undone, or else
// 0.
template <int D>
double slide_and_climb(MoveContext<D>& context, Vec<D> wish, Velocity<D>* velocity) {
  HorizontalSlide<D> slide = slide_on_ground(context, wish);
  const bool is_at_wall = !slide.contacts.empty() && slide.contacts[0].on_face() &&
                          !slide.contacts[0].feature.is_character();
  context.wall = is_at_wall ? slide.contacts[0].feature : Feature<D>{};
  if (slide.walls.empty() && stays_on_face(context, slide.position)) return 0;

  const Vec<D> start = context.position;
  const Footing<D> footing = *context.footing;
  const double eye_offset = context.state.eye_offset;
  const double free_share = slide.contacts.empty() ? 0 : slide.free_share;
  const bool stayed_on_face = climb_and_settle(context, wish, slide, velocity);
  const Vec<D> moved = context.position - start;
  // A character that slides along a wall will probably keep doing so.
  if (stayed_on_face)
    context.around.expect_travel(
        context.collider, context.position,
        along_floor(context.profile, clip_to_planes(wish, slide.walls.span()),
                    floor_under(context)));
  // A slide on one face is progress, unless momentum only lets it creep: the walls of a shallow
  // corner would then hand the character to and fro.
  const bool creeps = context.aim != Vec<D>{} && moved != Vec<D>{} &&
                      norm_squared(moved) <= square(context.resting_slack());
  if ((stayed_on_face && !creeps) || norm(wish) <= context.negligible()) return 0;
  if (context.footing
          ? makes_progress(context, wish, moved)
          : velocity == nullptr || !repeats_slip(context, start, wish, velocity->own_wish())) {
    return 0;
  }
  // Otherwise velocity would build up while the character is held, until it broke free.
  if (velocity != nullptr) velocity->halt();
  context.state.eye_offset = eye_offset;
  if (context.footing && norm_squared(moved) <= square(context.resting_slack())) {
    context.position = start;
  } else {
    stand(context, start, footing);
  }
  return free_share;
}

}  // namespace

template <int D>
void ground_move(MoveContext<D>& context, Vec<D> wish,
                 std::type_identity_t<Velocity<D>>* velocity) {
  if (walks_freely(context, wish)) return;
  // A wall that undoes the substep must not hold the character from afar: it goes half way there.
  do {
    wish = wish * (slide_and_climb(context, wish, velocity) / 2);
  } while (context.footing && norm_squared(wish) > square(context.resting_slack()));
}

template void ground_move(MoveContext<2>&, Vec<2>, Velocity<2>*);
template void ground_move(MoveContext<3>&, Vec<3>, Velocity<3>*);

}  // namespace surefoot::detail::movement
