#include "movement/step_up.hpp"

#include "movement/ground_snap.hpp"
#include "movement/ledges.hpp"

namespace surefoot::detail::movement {
namespace {

// The greatest height of a step at `wall`, or empty if the wall is clearly no step. This early out
// only saves sweeps.
template <int D>
std::optional<double> ceiling_at(const MoveContext<D>& context, const Contact<D>& wall, Vec<D> at,
                                 double foothold) {
  // Geometry above the character's head need not block it.
  const double highest = highest_step_ceiling(context, foothold);
  const bool is_below_head = highest < foothold + context.profile.height();
  if (wall.feature.is_round_character() || (is_below_head && rises_past(context, wall, highest))) {
    return std::nullopt;
  }
  const double ceiling = step_ceiling(context, wall, foothold);
  // A leaning face is what the step would land on.
  const bool leans = wall.on_face() && context.height(wall.normal) > tolerance::upward_sine;
  const bool is_step =
      leans ? has_top(context, wall, at, ceiling) : !rises_past(context, wall, ceiling);
  return is_step ? std::optional(ceiling) : std::nullopt;
}

// How far the character must rise to clear what is at the end of the substep. An overhang that it
// would be inside after rising by `most` does not count.
template <int D>
double least_rise(const MoveContext<D>& context, Vec<D> wish, double most) {
  const Vec<D> end = context.position + wish + unit_or(wish, {}) * context.resting_slack();
  const auto impact = first_impact(context.around, context.collider, end + context.up * most,
                                   -context.up, most, IfInside::pass);
  return impact ? min(most - impact->distance + context.skin, most) : most;
}

template <int D>
class Step {
 public:
  Step(const MoveContext<D>& context, Vec<D> wish, Vec<D> to_beat, double foothold, double ceiling)
      : context_(context), wish_(wish), to_beat_(to_beat), foothold_(foothold), ceiling_(ceiling) {}

  void run(std::optional<StepUp<D>>& best) {
    const double most = ceiling_ - context_.feet_height(context_.position) + context_.collider.skin;
    if (most <= 0) return;
    try_rise(most, best);
    if (met_overhang_) {
      const double least = least_rise(context_, wish_, most);
      if (least < most) try_rise(least, best);
    }
  }

 private:
  void try_rise(double rise, std::optional<StepUp<D>>& best) {
    Vec<D> raised = context_.position;
    context_.advance(raised, context_.up * rise);
    const HorizontalSlide<D> across = slide_horizontally(
        context_, raised, wish_, {context_.up, ceiling_ - context_.step_limit()});
    for (const Contact<D>& contact : across.contacts)
      met_overhang_ = met_overhang_ || is_overhang(contact);
    if (!gets_further(across.position)) return;
    Descent<D> landing = snap_to_ground<D>(context_, {across.position, wish_, foothold_, ceiling_});
    if (!landing.footing || !gets_further(landing.position)) return;
    if (is_long_slip(context_, wish_, across.position, landing.position)) {
      // The character has crossed a ridge. Leave it on the far side, to slide down in later
      // substeps.
      const double depth = context_.height(across.position - landing.position);
      landing.position = across.position;
      context_.advance(landing.position, context_.up * -depth);
      if (!gets_further(landing.position)) return;
    }
    best.emplace(across, landing);
    to_beat_ = landing.position;
  }

  // Whether the contact is on the upper half of the character, and only because it was raised.
  [[gnu::noinline]] bool is_overhang(const Contact<D>& contact) const {
    const Vec<D> middle = context_.position + center(context_.collider.bounds);
    if (context_.height(contact.point - middle) <= 0) return false;
    std::optional<Impact<D>> impact;
    Sweep<D> sweep(context_.collider, context_.position, inward(context_, contact), norm(wish_));
    context_.around.visit(sweep.path(), [&](const auto& obstacle) {
      if (obstacle.feature().is(contact.feature)) sweep.test(obstacle, impact);
      return infinity;
    });
    return !impact;
  }

  bool gets_further(Vec<D> position) const {
    return dot(position - to_beat_, wish_) > context_.negligible() * norm(wish_);
  }

  const MoveContext<D>& context_;
  Vec<D> wish_, to_beat_;
  double foothold_, ceiling_;
  bool met_overhang_ = false;
};

}  // namespace

template <int D>
std::optional<StepUp<D>> step_up(const MoveContext<D>& context, Vec<D> wish,
                                 const HorizontalSlide<D>& blocked, double foothold) {
  std::optional<StepUp<D>> step;
  for (const Contact<D>& wall : blocked.contacts) {
    const std::optional<double> ceiling = ceiling_at(context, wall, blocked.position, foothold);
    if (!ceiling) continue;
    Step<D>(context, wish, blocked.position, foothold, *ceiling).run(step);
    break;
  }
  return step;
}

template std::optional<StepUp<2>> step_up(const MoveContext<2>&, Vec<2>, const HorizontalSlide<2>&,
                                          double);
template std::optional<StepUp<3>> step_up(const MoveContext<3>&, Vec<3>, const HorizontalSlide<3>&,
                                          double);

}  // namespace surefoot::detail::movement
