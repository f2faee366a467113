#include "movement/state_clock.hpp"

#include "movement/queries.hpp"
#include "movement/reference_frame.hpp"
#include "movement/state_fields.hpp"

namespace surefoot::detail::movement {
namespace {

// Whether a body's last move has taken its solid side into the collider.
template <int D>
bool has_moved_into(const Body<D>& body, const Collider<D>& collider, Vec<D> position) {
  const auto is_inside_at = [&](const Pose<D>& pose) {
    bool inside = false;
    visit_obstacles(body, pose, position, collider.bounds, [&](const auto& obstacle) {
      const Gap<D> gap = obstacle.gap(collider, {});
      const Vec<D> front = obstacle.front();
      inside |= collider.is_inside(gap.size) &&
                (front == Vec<D>{} || is_solid_side(collider, {}, front, gap));
    });
    return inside;
  };
  return was_displaced(body) && is_inside_at(body.pose) && !is_inside_at(body.previous_pose);
}

}  // namespace

template <int D>
BodyClock clock_for(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                    const Character<D>& character, const CharacterState<D>& state) {
  if (has_same_bits(state, character.state)) return character.clock;
  const std::uint64_t now = bodies.clock();
  const Actor<D> actor = actor_of(bodies, characters, character);
  std::uint64_t handled = now;
  const auto is_older_than = [&](const Body<D>& body) {
    if (was_displaced(body) && body.moved_at <= handled) handled = body.moved_at - 1;
  };
  if (has_reference_moved(actor, state)) is_older_than(*bodies.find(state.memory.reference));
  if (!state.crushed && !state.stuck && !state.memory.just_placed) {
    const Collider<D> collider = character.profile.collider(state.position);
    bodies.visit_solids(translated(collider.bounds, state.position), character.profile.def().mask,
                        [&](const Body<D>& body) {
                          if (has_moved_into(body, collider, state.position)) is_older_than(body);
                          return true;
                        });
  }
  const bool is_own = state.position == character.state.position;
  if (is_own && character.clock.handled <= handled) return character.clock;
  // A state that predates one body's move in this tick predates all of them.
  if (handled < now && actor.clock.tick_start < handled) handled = actor.clock.tick_start;
  return {handled, handled, 0};
}

template BodyClock clock_for(const Bodies<2>&, const CharacterTable<2>&, const Character<2>&,
                             const CharacterState<2>&);
template BodyClock clock_for(const Bodies<3>&, const CharacterTable<3>&, const Character<3>&,
                             const CharacterState<3>&);

}  // namespace surefoot::detail::movement
