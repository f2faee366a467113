#include "movement/step_up.hpp"

#include "movement/ground_snap.hpp"
#include "movement/ledges.hpp"

namespace surefoot::detail::movement {
namespace {

// The step ceiling at a wall, unless that is plainly no step. This only saves sweeps.
template <int D>
std::optional<double> ceiling_at(const MoveContext<D>& context, const Contact<D>& wall,
                                 double foothold) {
  if (wall.feature.is_round_character() ||
      rises_past(context, wall, highest_step_ceiling(context, foothold))) {
    return std::nullopt;
  }
  const double ceiling = step_ceiling(context, wall, foothold);
  return rises_past(context, wall, ceiling) ? std::nullopt : std::optional(ceiling);
}

// How far it must rise to pass over what is at the end of the substep. A lintel that it would be
// inside at the `most` does not count.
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

  std::optional<StepUp<D>> with_rise(double rise) const {
    Vec<D> raised = context_.position;
    context_.advance(raised, context_.up * rise);
    std::optional<StepUp<D>> step;
    const LevelSlide<D> across =
        slide_level(context_, raised, wish_, {context_.up, ceiling_ - context_.step_limit()});
    if (!gets_further(across.position)) return step;
    const Descent<D> landing =
        snap_to_ground<D>(context_, {across.position, wish_, foothold_, ceiling_});
    if (landing.footing && gets_further(landing.position)) step = {across, landing};
    return step;
  }

 private:
  bool gets_further(Vec<D> position) const {
    return dot(position - to_beat_, wish_) > context_.negligible() * norm(wish_);
  }

  const MoveContext<D>& context_;
  Vec<D> wish_, to_beat_;
  double foothold_, ceiling_;
};

}  // namespace

template <int D>
std::optional<StepUp<D>> step_up(const MoveContext<D>& context, Vec<D> wish,
                                 const LevelSlide<D>& blocked, double foothold) {
  for (const Contact<D>& wall : blocked.contacts) {
    const std::optional<double> ceiling = ceiling_at(context, wall, foothold);
    if (!ceiling) continue;
    const double rise = *ceiling - context.soles_height(context.position) + context.collider.skin;
    if (rise <= 0) continue;
    const Step<D> step(context, wish, blocked.position, foothold, *ceiling);
    auto made = step.with_rise(rise);
    // A lintel may be in the way of the whole rise.
    if (!made || !made->across.contacts.empty()) {
      const double least = least_rise(context, wish, rise);
      const Vec<D> to_beat = made ? made->landing.position : blocked.position;
      if (least == rise) return made;
      if (auto low = Step<D>(context, wish, to_beat, foothold, *ceiling).with_rise(least))
        return low;
    }
    return made;
  }
  return std::nullopt;
}

template std::optional<StepUp<2>> step_up(const MoveContext<2>&, Vec<2>, const LevelSlide<2>&,
                                          double);
template std::optional<StepUp<3>> step_up(const MoveContext<3>&, Vec<3>, const LevelSlide<3>&,
                                          double);

}  // namespace surefoot::detail::movement
