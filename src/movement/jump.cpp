#include "movement/jump.hpp"

#include "movement/wall_beside.hpp"

namespace surefoot::detail::movement {

template <int D>
void try_jump(MoveContext<D>& context, MoveFrame<D>& frame, Velocity<D>& velocity) {
  CharacterMemory<D>& memory = context.state.memory;
  const Feel& feel = context.def.feel;
  const bool is_supported = context.footing || memory.coyote_left > 0 || velocity.flies();
  const bool may_kick_off =
      feel.wall_jump_speed > 0 && !context.footing && (!is_supported || velocity.climbs());
  const auto wall =
      may_kick_off ? wall_beside(context, context.radius * tolerance::wall_reach) : std::nullopt;
  const bool is_air_jump = !is_supported && !wall;
  if ((is_air_jump && memory.air_jumps_used >= feel.air_jumps) || !velocity.jump()) return;

  if (context.footing || is_air_jump) velocity.leave_ground(true);
  if (is_air_jump) ++memory.air_jumps_used;
  if (wall) {
    adopt_frame(context, frame, *wall);
    velocity.kick_off(unit_or(context.horizontal(wall->normal), {}));
    context.note_touch(*wall);
  }
  context.footing.reset();
  context.report.jumped = true;
}

template void try_jump(MoveContext<2>&, MoveFrame<2>&, Velocity<2>&);
template void try_jump(MoveContext<3>&, MoveFrame<3>&, Velocity<3>&);

}  // namespace surefoot::detail::movement
