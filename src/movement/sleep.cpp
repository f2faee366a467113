#include "movement/sleep.hpp"

#include "movement/context.hpp"
#include "movement/state_fields.hpp"

namespace surefoot::detail::movement {
namespace {

// Whether nothing in the state changes merely because time passes.
template <int D>
bool is_unchanging(const CharacterState<D>& state) {
  const CharacterMemory<D>& memory = state.memory;
  return state.frame_velocity == Vec<D>{} && memory.knockback == Vec<D>{} &&
         state.eye_offset == 0 && memory.buffer_left == 0 && memory.drop_left == 0 &&
         memory.frame_lead == 0 && !memory.jump_rising && !state.stuck && !state.crushed;
}

// Whether a character is stuck where it was, and the next search for a way out would be the same.
// Other characters play no part in that, unless one carries it.
template <int D>
bool stays_stuck(const Actor<D>& actor, const CharacterState<D>& before,
                 const CharacterState<D>& after) {
  if (!after.stuck) return false;
  const Body<D>* reference = actor.bodies.find(after.memory.reference);
  return !before.crushed && before.grounded == after.grounded &&
         before.frame_velocity == Vec<D>{} && after.frame_velocity == Vec<D>{} &&
         after.memory.frame_lead == 0 && (reference == nullptr || !reference->is_character);
}

}  // namespace

template <int D>
void Sleep<D>::note(const Actor<D>& actor, const CharacterState<D>& before,
                    const CharacterState<D>& after, const CharacterInput<D>& input, double dt,
                    const MoveReport<D>& report, SleepTouches<D>& touches) {
  wake(before.position == after.position);
  velocity_ = input.velocity;
  if (!stood_still_ || !only_walks(input)) return;
  is_stuck_ = stays_stuck(actor, before, after) && !report.is_pinned && !before.memory.pushed_by;
  if (!is_stuck_ && (report.dependencies.has_neighbours || report.landed ||
                     !(after.grounded || actor.profile.is_top_down()) || !is_unchanging(after) ||
                     (is_idle() && (after.velocity != Vec<D>{} || report.touch_count != 0)) ||
                     !has_same_bits(before, after))) {
    return;
  }
  if (!is_idle()) {
    touches.clear();
    for (const Touch<D>& touch : report.touches) {
      if (!touches.add(touch)) return;
    }
  }
  // The tests that a path is clear do not record where they look, which is little further than the
  // character goes.
  const double reach =
      actor.profile.radius() * tolerance::tread_room +
      2 * (norm(velocity_) + norm(after.velocity)) * dt * (1 + actor.profile.walkable_tangent());
  const Box<D> own = translated(actor.profile.bounds(), after.position);
  region_ = merged(inflated(own, reach), translated(report.dependencies.visited, before.position));
  revision_ = actor.bodies.changes().revision();
  only_dt_ = actor.profile.def().feel.coyote_time > 0 || !is_idle() ? dt : 0;
  const std::optional<std::uint32_t> count = count_near(actor);
  asleep_ = count.has_value();
  near_count_ = count.value_or(0);
}

template <int D>
bool Sleep<D>::lasts(const Actor<D>& actor) {
  const Bodies<D>& bodies = actor.bodies;
  const bool world_changed = bodies.changes().revision() != revision_;
  if ((world_changed && count_near(actor) != near_count_) ||
      !(is_stuck_ || is_alone_in(actor, region_)))
    return false;
  revision_ = bodies.changes().revision();
  return true;
}

template <int D>
std::optional<std::uint32_t> Sleep<D>::count_near(const Actor<D>& actor) const {
  std::uint32_t count = 0;
  const bool unchanged =
      actor.bodies.visit_solids(region_, actor.profile.def().mask, [&](const Body<D>& body) {
        count += intersects(actor.bodies.proxy(body.id.index).bounds, region_) ? 1 : 0;
        return body.changed_at <= revision_ && body.moved_at <= actor.clock.handled;
      });
  return unchanged ? std::optional(count) : std::nullopt;
}

template class Sleep<2>;
template class Sleep<3>;

}  // namespace surefoot::detail::movement
