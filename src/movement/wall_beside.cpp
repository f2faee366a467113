#include "movement/wall_beside.hpp"

#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {

// Sweeps horizontally toward each obstacle, so that a floor's inner edges, which are near but below
// the feet, do not count as walls.
template <int D>
std::optional<Contact<D>> wall_beside(const MoveContext<D>& context, double reach) {
  const Collider<D>& collider = context.collider;
  const Collider<D> wide = inflated_by(collider, reach + context.resting_slack());
  std::optional<Impact<D>> nearest;
  context.around.visit({wide, context.position}, [&](const auto& obstacle) {
    const Gap<D> gap = obstacle.gap(collider, context.position);
    const Vec<D> toward = unit_or(-context.horizontal(gap.normal), {});
    if (toward == Vec<D>{} || obstacle.feature().is_round_character()) return infinity;
    std::optional<Impact<D>> impact;
    Sweep<D>(collider, context.position, toward, reach).test(obstacle, impact);
    if (!impact) return infinity;
    const Contact<D>& wall = impact->contact;
    for (const Vec<D> normal : {wall.normal, wall.surface}) {
      if (context.is_walkable(normal) || context.is_ceiling(normal)) return infinity;
    }
    const bool is_tie = nearest && impact->distance == nearest->distance;
    if (!nearest || impact->distance < nearest->distance ||
        (is_tie && is_deeper(wall, nearest->contact))) {
      nearest = impact;
    }
    return infinity;
  });
  return nearest ? std::optional(nearest->contact) : std::nullopt;
}

template <int D>
std::optional<Touch<D>> touch_beside(const Actor<D>& actor, CharacterState<D> state, double reach) {
  const FrameStep<D> step = frame_step(actor, state, 0);
  MoveReport<D> report;
  Surroundings<D> around(actor, state.position, report.dependencies);
  around.set_carry(step.tick_carry);
  MoveContext<D> context(actor, around, state, report, 0);
  context.position = step.carry;
  auto wall = wall_beside(context, reach);
  if (!wall) return std::nullopt;
  // Pressing against either face of a corner would slide the character round to the other.
  if (!wall->on_face()) wall->surface = unit_or(context.horizontal(wall->normal), wall->surface);
  return touch_of(*wall, state.position);
}

template std::optional<Touch<2>> touch_beside(const Actor<2>&, CharacterState<2>, double);
template std::optional<Touch<3>> touch_beside(const Actor<3>&, CharacterState<3>, double);
template std::optional<Contact<2>> wall_beside(const MoveContext<2>&, double);
template std::optional<Contact<3>> wall_beside(const MoveContext<3>&, double);

}  // namespace surefoot::detail::movement
