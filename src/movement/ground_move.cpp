#include "movement/ground_move.hpp"

#include "movement/ground_snap.hpp"
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

// Keeps the eye from following what the slope of the ground does not account for.
template <int D>
void steady_eye(const MoveContext<D>& context, const Descent<D>& next) {
  if (context.def.feel.eye_smoothing_time <= 0) return;
  const Vec<D> moved = next.position - context.position;
  const auto jolt_over = [&](const Contact<D>& ground) {
    const bool is_slope = ground.on_face() && context.is_walkable(ground.normal);
    return is_slope ? dot(moved, ground.normal) / context.height(ground.normal)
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
  steady_eye(context, descent);
  context.position = descent.position;
  context.footing = descent.footing;
}

// Most substeps end on the face that they began on, and then there is no ground to search for.
template <int D>
bool stays_on_face(MoveContext<D>& context, Vec<D> end) {
  const Feature<D>& face = context.footing->ground.feature;
  if (face.body == nullptr) return false;
  const auto impact =
      impact_with(context.around, face, context.collider, end, -context.up, 0, IfInside::pass);
  if (!impact || !impact->contact.on_face() || !context.is_floor(impact->contact)) return false;
  context.position = end;
  context.footing = {impact->contact, context.height(impact->contact.point)};
  return true;
}

// A rule against jitter: a substep must make progress. Sliding along walls does, for it is a
// projection of the wish. Slipping back down a steep face, or across it, does not.
template <int D>
bool makes_progress(const MoveContext<D>& context, Vec<D> wish, Vec<D> end) {
  const Vec<D> moved = context.level(end - context.position);
  return 4 * dot(moved, wish) >= norm_squared(moved) &&
         dot(moved, context.aim) >= -context.negligible();
}

// Comes down at the end of a slide. False if that would make no progress; it is then as it was.
template <int D>
bool settle(MoveContext<D>& context, Vec<D> wish, Vec<D> end, double foothold) {
  if (stays_on_face(context, end)) return true;
  const Descent<D> descent = snap_to_ground<D>(context, {end, wish, foothold});
  const double slid = norm(context.level(descent.position - end));
  const bool has_slipped = slid > context.negligible() && wish != Vec<D>{};
  if (descent.footing && has_slipped && !makes_progress(context, wish, descent.position)) {
    // If the slip leads on, it is a fall.
    if (slid <= 2 * norm(wish) || dot(descent.position - context.position, wish) <= 0) return false;
  }
  if (descent.footing && slid <= 2 * norm(wish) + context.resting_slack()) {
    arrive(context, descent);
  } else {
    context.position = end;
    context.footing.reset();
  }
  return true;
}

}  // namespace

template <int D>
void ground_move(MoveContext<D>& context, Vec<D> wish,
                 std::type_identity_t<Velocity<D>>* velocity) {
  const auto meet = [&](const LevelSlide<D>& slide, Vec<D> unmade) {
    if (slide.walls.empty()) return;
    report_walls(context, slide, unmade);
    if (velocity != nullptr) velocity->meet_walls(slide.walls.span());
  };
  for (int stairs = 1;; ++stairs) {
    const Vec<D> start = context.position;
    const double foothold = context.footing->foothold;
    const LevelSlide<D> slide = slide_level(context, start, wish, {floor_under(context), foothold});
    const auto step =
        slide.contacts.empty() ? std::nullopt : step_up(context, wish, slide, slide.foothold);
    if (step) {
      for (const Contact<D>& contact : slide.contacts) context.note_touch(contact);
      arrive(context, step->landing);
      const Vec<D> rest = wish - context.level(context.position - start);
      // The next stair may have stopped it.
      const bool goes_on = stairs < tolerance::max_stairs && context.footing->foothold > foothold &&
                           dot(rest, wish) > context.skin * norm(wish);
      if (!goes_on) return meet(step->across, rest);
      wish = rest;
    } else {
      meet(slide, wish - context.level(slide.position - start));
      if (settle(context, wish, slide.position, slide.foothold)) return;
      // Its momentum would build up while it stands, and then break it away.
      if (velocity != nullptr) velocity->halt();
      settle(context, {}, start, foothold);
      return;
    }
  }
}

template void ground_move(MoveContext<2>&, Vec<2>, Velocity<2>*);
template void ground_move(MoveContext<3>&, Vec<3>, Velocity<3>*);

}  // namespace surefoot::detail::movement
