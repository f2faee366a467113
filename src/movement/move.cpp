#include "movement/move.hpp"

#include <utility>

#include "movement/air_move.hpp"
#include "movement/depenetration.hpp"
#include "movement/external_velocity.hpp"
#include "movement/footing.hpp"
#include "movement/ground_move.hpp"
#include "movement/ground_snap.hpp"
#include "movement/horizontal_slide.hpp"
#include "movement/jitter.hpp"
#include "movement/jump.hpp"
#include "movement/moving_bodies.hpp"
#include "movement/push_chain.hpp"
#include "movement/riders.hpp"
#include "movement/separation.hpp"
#include "movement/wall_beside.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
class Move {
 public:
  Move(const Actor<D>& actor, const CharacterInput<D>& input, double dt, ContactCache<D>* cache,
       CharacterState<D>& state, MoveReport<D>& report)
      : around_(actor, state.position, report.dependencies, cache, state.velocity * dt),
        context_(actor, around_, state, report, dt),
        velocity_(actor.profile, state, input, unlimited),
        input_(input),
        cache_(cache) {}

  void run() {
    context_.collider.sides.drops_through = velocity_.drops_through(context_.dt);
    const bool has_room = follow_moving_bodies();
    if (!resolve_overlaps(has_room)) {
      stay();
      return report_pushes();
    }
    if (velocity_.wants_jump(context_.dt)) {
      set_rim_height(context_.state.grounded);
      try_jump(context_, frame_, velocity_);
    }
    if (has_last_slip(context_.state.memory) && !context_.report.jumped && !frame_.has_conveyor) {
      restore_last_slip(context_, velocity_.own_wish());
    }
    take_substeps();
    save_last_slip(context_);
    finish(context_.report.path.points().back());
    report_pushes();
  }

  void displace(Vec<D> displacement) { finish_instant_move(follow_moving_bodies(), displacement); }

  void take_push(BodyId pusher, const ConstraintPlane<D>& push) {
    context_.pusher = pusher;
    const bool has_room = follow_moving_bodies();
    const Vec<D> place = context_.in_world(context_.position);
    // Without room for the whole push, the character moves as far as it can and the pusher backs
    // off.
    const auto found = room_for_push(context_.actor, place, push, pusher);
    Vec<D> displacement = found.value_or(push.normal * push.offset);
    if (const auto solid =
            found ? std::nullopt : solid_plane(context_.actor, place, displacement)) {
      displacement =
          push.normal * min(solid->offset / dot(solid->normal, push.normal), push.offset);
    }
    context_.position += displacement;
    context_.report.forced += norm(displacement);
    context_.report.is_pinned |= !found || norm(displacement) > push.offset + context_.skin;
    context_.report.propagated = displacement;
    finish_instant_move(has_room, {});
  }

  void back_off(Vec<D> displacement, bool crushed) {
    follow_moving_bodies();
    context_.position += displacement;
    context_.report.path.add(context_.in_world(context_.position));
    finish_instant_move(!crushed, {});
  }

  void place() {
    if (!context_.profile.is_top_down()) {
      const auto on_floor = [&](const Contact<D>& contact, Vec<D> /*at*/) {
        return floor_footing(context_, contact);
      };
      context_.footing = descend(context_, {}, {context_.skin}, on_floor).footing;
    }
    finish(context_.in_world(context_.position));
    context_.state.memory.just_placed = true;
  }

 private:
  // The reference frame carries the character, and moving bodies push it. False if it is crushed.
  bool follow_moving_bodies() {
    const Actor<D>& actor = context_.actor;
    const CharacterState<D>& state = context_.state;
    frame_.body = actor.bodies.find(state.memory.reference);
    if (actor.characters.surfaces.any() && state.memory.riding && !velocity_.flies()) {
      const Surface<D> surface = surface_of(actor, frame_.body, state.ground.material);
      frame_.conveyor = context_.horizontal(surface.velocity);
      frame_.has_conveyor = frame_.conveyor != Vec<D>{};
      velocity_.set_friction(surface.friction);
    }
    is_undisturbed_ = is_undisturbed();
    if (is_undisturbed_) {
      context_.frame_velocity = context_.dt == 0 ? state.frame_velocity : frame_.conveyor;
      return true;
    }
    return apply_body_moves();
  }

  // Whether the reference frame is stationary, and no nearby body has moved.
  bool is_undisturbed() const {
    const Actor<D>& actor = context_.actor;
    return !actor.characters.may_have_riders && is_at_rest(actor, context_.state, frame_.body) &&
           !around_.may_have_movers(context_.collider.bounds, context_.resting_slack());
  }

  [[gnu::noinline]] bool apply_body_moves() {
    set_rim_height(context_.state.grounded);
    const Actor<D>& actor = context_.actor;
    const CharacterState<D>& state = context_.state;
    const FrameStep<D> step = frame_step(actor, state, context_.dt);
    frame_.lead = step.lead;
    context_.report.carry = step.carry;
    // In an instant move (`dt` is 0), a zero carry does not mean that the frame has stopped.
    const bool is_unchanged = context_.dt == 0 && step.carry == Vec<D>{};
    context_.frame_velocity = is_unchanged ? state.frame_velocity : step.velocity + frame_.conveyor;
    if (step.tick_carry != Vec<D>{}) around_.set_carry(step.tick_carry);
    leave_headroom(step.carry, Blockers::solids);

    MoveReport<D>& report = context_.report;
    const bool is_carried = step.carry != Vec<D>{};
    double tick =
        max(context_.dt, is_carried && frame_.body != nullptr ? frame_.body->move_time : 0);
    const bool has_room = carry_and_push(context_, step, [&](const Contact<D>& contact) {
      const Body<D>& body = *contact.feature.body;
      if (actor.clock.has_pending_move(body)) tick = max(tick, body.move_time);
      if (!state.grounded) turn_frame(context_, contact, velocity_);
    });
    report.deflection = context_.position - step.carry;
    report.is_pinned = norm(report.deflection) > context_.negligible();
    // Whether this stage runs when nothing moves the character depends on the contact cache.
    if (is_carried || report.is_pinned) report.tick = tick;
    if (context_.position != Vec<D>{}) {
      report.path.add(context_.in_world(context_.position));
      report.forced = norm(context_.position);
    }
    // A character overhead is pushed away by a rising platform, but blocks a jump.
    leave_headroom(context_.position, Blockers::all);
    return has_room;
  }

  // Limits the character's rise to the headroom of the characters that ride on it.
  void leave_headroom(Vec<D> carry, Blockers blockers) {
    if (!context_.actor.characters.may_have_riders) return;
    const CharacterMemory<D>& memory = context_.state.memory;
    const double speed =
        norm(context_.state.velocity) + norm(input_.velocity) + input_.jump + memory.buffered_jump;
    const double needed = norm(carry) + speed * context_.dt + context_.def.step + context_.radius +
                          input_.jump_height + memory.buffered_jump_height;
    around_.set_headroom(riders_headroom(context_.actor, carry, needed, blockers));
  }

  // Depenetration, and separation from other characters. False if stuck or crushed.
  bool resolve_overlaps(bool has_room) {
    CharacterState<D>& state = context_.state;
    // A crush by the reference body lasts for the whole tick.
    if (state.crushed && state.memory.frame_lead > context_.dt / 2) has_room = false;
    // Only a fast fall is likely to go on as it is.
    if (!state.grounded &&
        context_.height(state.velocity) * context_.dt < -context_.radius * tolerance::tread_room &&
        !around_.had_contact()) {
      around_.expect_travel(context_.collider, context_.position, state.velocity * context_.dt);
    }
    if (has_room && around_.is_clear(context_.collider, context_.position)) {
      state.crushed = state.stuck = state.memory.just_placed = false;
      restore_footing(context_);
      return true;
    }
    return leave_overlaps(has_room);
  }

  [[gnu::noinline]] bool leave_overlaps(bool has_room) {
    CharacterState<D>& state = context_.state;
    set_rim_height(state.grounded);
    around_.expect(context_.position, min(expected_length(), context_.radius * tolerance::substep));
    state.crushed |= !has_room;
    const bool is_piled = is_in_pile(context_);
    if (is_piled) around_.see_characters(false);
    context_.report.dependencies.has_neighbours |= is_piled;
    context_.is_placed_on_floor = state.memory.just_placed && has_floor_near();
    const Overlaps<D> overlaps = find_overlaps(context_);
    const bool is_free = has_room && depenetrate(context_, overlaps);
    state.crushed = !is_free && (!has_room || overlaps.is_pressed);
    state.stuck = !is_free && !state.crushed;
    if (!is_free) {
      // A body stops carrying a character that is inside it.
      if (overlaps.in_reference) frame_.body = nullptr;
      return false;
    }
    state.memory.just_placed = false;
    restore_footing(context_);
    const bool separates = context_.dt > 0 && context_.report.propagated == Vec<D>{};
    if (is_piled) {
      around_.see_characters(false);  // For the rest of the move.
      if (separates) leave_pile(context_);
    } else if (separates && overlaps.has_characters) {
      separate_from_characters(context_);
    }
    return true;
  }

  bool has_floor_near() {
    if (context_.profile.is_top_down()) return false;
    const double reach = context_.step_limit();
    const auto below =
        first_impact(around_, context_.collider, context_.position + context_.up * reach,
                     -context_.up, 2 * reach, IfInside::pass);
    return below && context_.is_floor(below->contact);
  }

  // The rest of a move that takes no time.
  void finish_instant_move(bool has_room, Vec<D> displacement) {
    if (!resolve_overlaps(has_room)) return stay();
    const int substeps = substep_count(context_.profile, norm(displacement));
    for (int i = 0; i < substeps; ++i) {
      around_.expect(context_.position, norm(displacement) / substeps);
      set_rim_height(context_.footing.has_value());
      if (context_.footing) {
        ground_move(context_, displacement / substeps, nullptr);
        if (!context_.footing) velocity_.leave_ground(false);
      } else {
        horizontal_move(context_, displacement / substeps, velocity_);
      }
      context_.report.path.add(context_.in_world(context_.position));
    }
    finish(context_.report.path.points().back());
  }

  void take_substeps() {
    const double length = expected_length();
    const int substeps = substep_count(context_.profile, length);
    const double dt = substeps == 1 ? context_.dt : context_.dt / substeps;
    if (velocity_.only_slides() && velocity_.vertical_speed() > 0) context_.footing.reset();
    for (int i = 0; i < substeps; ++i) {
      around_.expect(context_.position, min(length, context_.radius * tolerance::substep));
      set_rim_height(context_.footing.has_value());
      if (velocity_.flies()) {
        flight_move(context_, velocity_, dt);
      } else {
        walk(dt);
      }
      context_.report.path.add(context_.in_world(context_.position));
    }
  }

  void walk(double dt) {
    const bool is_top_down = context_.profile.is_top_down();
    const Vec<D> own = velocity_.horizontal_step(context_.footing || is_top_down, dt);
    const Vec<D> wish = own + frame_.conveyor * dt;
    context_.aim = frame_.has_conveyor ? Vec<D>{} : velocity_.aim(own);
    if (is_top_down) {
      horizontal_move(context_, wish, velocity_);
    } else if (context_.footing) {
      ground_move(context_, wish, &velocity_);
      if (!context_.footing) velocity_.leave_ground(false);
    } else {
      air_move(context_, wish, velocity_, dt);
      if (context_.footing) velocity_.set_friction(ground_surface().friction);
    }
  }

  // Writes the new state. `position` is in the world.
  void finish(Vec<D> position) {
    CharacterState<D>& state = context_.state;
    state.position = position;
    save_footing(context_);
    const Body<D>* body = context_.footing ? carrying_body() : climbed_body();
    if (body != nullptr && stays_at_rest(*body)) {
      state.frame_velocity = {};
      anchor_to(body->id, body->pose, context_.profile.pivot(), state);
    } else if (body != nullptr) {
      ride_on(context_, frame_, *body, context_.footing ? ground_surface() : Surface<D>{},
              velocity_);
    } else {
      if (context_.footing) context_.frame_velocity = {};
      coast_on(context_, frame_, velocity_);
    }
    velocity_.finish(state.grounded, context_.dt);
    report_dependencies();
  }

  // Whether the character goes on riding a body that stands still, and has an ordinary surface.
  bool stays_at_rest(const Body<D>& body) const {
    const CharacterState<D>& state = context_.state;
    return is_undisturbed_ && &body == frame_.body && state.memory.riding &&
           !context_.actor.characters.surfaces.any() && context_.frame_velocity == Vec<D>{};
  }

  // Pushes by moving bodies and by other characters are reported as velocity of the reference
  // frame. In the air they have changed the frame itself.
  void report_pushes() const {
    if (context_.state.memory.pushed_by || context_.report.is_pinned) report_push_velocity();
  }

  [[gnu::noinline]] void report_push_velocity() const {
    CharacterState<D>& state = context_.state;
    const MoveReport<D>& report = context_.report;
    Vec<D> pushed = from_stored<D>(state.memory.push_velocity);
    state.memory.pushed_by = {};
    state.memory.push_velocity = {};
    if (!state.memory.riding && !context_.profile.is_top_down()) return;
    // On slippery ground a crate keeps the velocity, and glides.
    if (context_.def.pushable && context_.footing && ground_surface().friction < unlimited) {
      state.velocity += std::exchange(pushed, {});
    }
    if (report.is_pinned) pushed += context_.horizontal(report.deflection) / report.tick;
    if (in_range(state.frame_velocity + pushed))
      state.frame_velocity = in_floats(state.frame_velocity + pushed);
  }

  // A character that is stuck or crushed makes no move of its own.
  [[gnu::noinline]] void stay() {
    CharacterState<D>& state = context_.state;
    if (state.grounded) state.ground.point += context_.position;
    state.position = context_.in_world(context_.position);
    context_.report.path.add(state.position);
    if (frame_.body == nullptr) context_.frame_velocity = {};
    if (state.grounded && frame_.body != nullptr) {
      ride_on(context_, frame_, *frame_.body, {.velocity = frame_.conveyor}, velocity_);
    } else {
      clear_footing(state);
      coast_on(context_, frame_, velocity_);
    }
    stop(state);
    report_dependencies();
  }

  // A character that is wedged against another, and not on top of it, rides on the other's ground.
  const Body<D>* carrying_body() const {
    if (context_.footing->ground.feature.is_unit()) return nullptr;
    const Body<D>& body = *context_.footing->ground.feature.body;
    return body.is_character ? carrying_character(body) : &body;
  }

  [[gnu::noinline]] const Body<D>* carrying_character(const Body<D>& body) const {
    const Contact<D>& ground = context_.footing->ground;
    const Actor<D>& actor = context_.actor;
    const Profile<D>& carrier = actor.characters[body.id].profile;
    const Vec<D> over_feet =
        context_.in_world(ground.point) - around_.place_of(body) - carrier.feet();
    const bool is_on_top =
        dot(over_feet, carrier.up()) >= carrier.height() - context_.resting_slack() &&
        context_.height(ground.point) <=
            context_.feet_height(context_.position) + context_.resting_slack();
    return is_on_top && can_carry(carrier, actor.profile) ? &body : shared_ground(body);
  }

  // An airborne character still names the ground that it left, which may have turned since.
  const Body<D>* shared_ground(const Body<D>& other) const {
    const Actor<D>& actor = context_.actor;
    const Body<D>* base = base_of(actor, other);
    for (const Body<D>* body = &other; base != nullptr && body != base;) {
      const CharacterState<D>& state = actor.characters[body->id].state;
      if (!state.memory.riding) {
        const Vec<D> velocity =
            velocity_of(actor, context_.state, *base, context_.state.position, context_.dt);
        if (norm(velocity - state.frame_velocity) > norm(velocity) * tolerance::same_velocity)
          return nullptr;
      }
      body = actor.bodies.find(state.memory.reference);
    }
    return base;
  }

  const Body<D>* climbed_body() const {
    if (!velocity_.climbs()) return nullptr;
    const auto wall = wall_beside(context_, context_.radius * tolerance::wall_reach);
    return wall ? wall->feature.body : nullptr;
  }

  Surface<D> ground_surface() const {
    const Feature<D>& ground = context_.footing->ground.feature;
    return surface_of(context_.actor, ground.body, ground.label.material);
  }

  void set_rim_height(bool grounded) {
    context_.collider.sides.rim_height = context_.profile.rim_height(grounded);
  }

  double expected_length() const {
    const double conveyor = frame_.has_conveyor ? norm(frame_.conveyor) : 0;
    return (velocity_.top_speed() + conveyor) * context_.dt;
  }

  // Records what the move depended on, for sleeping and for batches.
  void report_dependencies() {
    MoveReport<D>& report = context_.report;
    report.dependencies.has_neighbours |= frame_.body != nullptr && frame_.body->is_character;
    if (cache_ != nullptr) cache_->set_had_contact(report.touch_count != 0);
  }

  Surroundings<D> around_;
  MoveContext<D> context_;
  Velocity<D> velocity_;
  const CharacterInput<D>& input_;
  ContactCache<D>* cache_;
  MoveFrame<D> frame_;
  bool is_undisturbed_ = false;
};

}  // namespace

template <int D>
void move(const Actor<D>& actor, const CharacterInput<D>& input, double dt, ContactCache<D>* cache,
          CharacterState<D>& state, MoveReport<D>& report) {
  Move<D>(actor, input, dt, cache, state, report).run();
}

template <int D>
void displace(const Actor<D>& actor, Vec<D> displacement, ContactCache<D>* cache,
              CharacterState<D>& state, MoveReport<D>& report) {
  const CharacterInput<D> none;
  Move<D>(actor, none, 0, cache, state, report).displace(displacement);
}

template <int D>
void take_push(const Actor<D>& actor, BodyId pusher, const ConstraintPlane<D>& push,
               ContactCache<D>* cache, CharacterState<D>& state, MoveReport<D>& report) {
  const CharacterInput<D> none;
  Move<D>(actor, none, 0, cache, state, report).take_push(pusher, push);
}

template <int D>
void back_off(const Actor<D>& actor, Vec<D> displacement, bool crushed, ContactCache<D>* cache,
              CharacterState<D>& state, MoveReport<D>& report) {
  const CharacterInput<D> none;
  Move<D>(actor, none, 0, cache, state, report).back_off(displacement, crushed);
}

template <int D>
CharacterState<D> placed(const Actor<D>& actor, Vec<D> position) {
  const CharacterInput<D> none;
  CharacterState<D> state = {position};
  MoveReport<D> report;
  Move<D>(actor, none, 0, nullptr, state, report).place();
  return state;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                 \
  template void move(const Actor<D>&, const CharacterInput<D>&, double, ContactCache<D>*,       \
                     CharacterState<D>&, MoveReport<D>&);                                       \
  template void displace(const Actor<D>&, Vec<D>, ContactCache<D>*, CharacterState<D>&,         \
                         MoveReport<D>&);                                                       \
  template void take_push(const Actor<D>&, BodyId, const ConstraintPlane<D>&, ContactCache<D>*, \
                          CharacterState<D>&, MoveReport<D>&);                                  \
  template void back_off(const Actor<D>&, Vec<D>, bool, ContactCache<D>*, CharacterState<D>&,   \
                         MoveReport<D>&);                                                       \
  template CharacterState<D> placed(const Actor<D>&, Vec<D>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
