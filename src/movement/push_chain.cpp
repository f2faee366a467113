#include "movement/push_chain.hpp"

#include "movement/character_overlaps.hpp"
#include "movement/depenetration.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
class PushSolver {
 public:
  PushSolver(const Actor<D>& actor, Vec<D> place, BodyId pusher, int depth)
      : actor_(actor),
        place_(place),
        pusher_(pusher),
        depth_(depth),
        graze_(actor.profile.collider(place).graze) {}

  std::optional<Vec<D>> find(const ConstraintPlane<D>& push) {
    const auto violated_by = [&](Vec<D> displacement) -> std::optional<ConstraintPlane<D>> {
      if (displacement == Vec<D>{}) return push;
      const auto solid = solid_plane(actor_, place_, displacement);
      return solid ? solid : pinned_neighbour(displacement);
    };
    return solve_displacement<D>(violated_by, tolerance::push_ratio * push.offset);
  }

 private:
  // The neighbour that `displacement` goes deepest into, or null, and the `push` that it needs.
  // Here and below, functions are not inlined so that their locals are off the stack while this
  // class recurses.
  [[gnu::noinline]] const Character<D>* deepest_neighbour(Vec<D> displacement,
                                                          ConstraintPlane<D>& push) const {
    const Character<D>* deepest = nullptr;
    const auto consider = [&](const Character<D>& other, const ConstraintPlane<D>& needed) {
      const double caused = min(needed.offset, dot(displacement, needed.normal));
      if (rides_on(other, actor_.characters[actor_.self])) return;
      if (other.id == pusher_ || caused <= 2 * graze_ || caused < push.offset) return;
      if (caused == push.offset && other.id.index > deepest->id.index) return;
      deepest = &other;
      push = {needed.normal, caused};
    };
    visit_overlapped(actor_, place_ + displacement, consider);
    return deepest;
  }

  // Tests only the deepest neighbour, and at most twice, which bounds the work in a crowd.
  std::optional<ConstraintPlane<D>> pinned_neighbour(Vec<D> displacement) {
    if (depth_ == tolerance::max_push_row || ++neighbour_tests_ > 2) return std::nullopt;
    ConstraintPlane<D> push;
    const Character<D>* deepest = deepest_neighbour(displacement, push);
    if (deepest == nullptr) return std::nullopt;
    const auto& [bodies, characters, profile, self, clock] = actor_;
    const Actor<D> next = actor_of(bodies, characters, *deepest);
    const Vec<D> place =
        bodies[deepest->id.index].pose.position + pending_carry(bodies, characters, deepest->id);
    if (PushSolver(next, place, self, depth_ + 1).find(push)) return std::nullopt;
    return ConstraintPlane<D>{-push.normal, push.offset - dot(displacement, push.normal)};
  }

  const Actor<D>& actor_;
  Vec<D> place_;
  BodyId pusher_;
  int depth_;
  double graze_;
  int neighbour_tests_ = 0;
};

// How much of its carry another character gets before a stationary body stops it.
template <int D>
[[gnu::noinline]] Vec<D> free_part(const Bodies<D>& bodies, const Character<D>& other,
                                   Vec<D> carry) {
  const Vec<D> position = bodies[other.id.index].pose.position;
  const auto impact = first_solid_impact(
      bodies, other.profile.def().mask, other.profile.collider(position).without_skin(), position,
      carry, [&](const Body<D>& body) { return !other.clock.has_pending_move(body); });
  return impact ? unit_or(carry, {}) * impact->distance : carry;
}

template <int D>
[[gnu::noinline]] Gap<D> gap_at(const SolidObstacle<D>& obstacle, const Collider<D>& collider,
                                Vec<D> at) {
  return obstacle.gap(collider, at);
}

// The gap at the end of `displacement`, measured from the plane on which a sweep first meets the
// obstacle.
template <int D>
[[gnu::noinline]] std::optional<Gap<D>> gap_behind_impact(const SolidObstacle<D>& obstacle,
                                                          const Collider<D>& collider,
                                                          Vec<D> displacement) {
  std::optional<Impact<D>> impact;
  const Vec<D> direction = unit_or(displacement, {});
  Sweep<D>(collider, {}, direction, norm(displacement), IfInside::pass).test(obstacle, impact);
  if (!impact) return std::nullopt;
  const Contact<D>& contact = impact->contact;
  return Gap<D>{dot(displacement - direction * impact->distance, contact.normal), contact.normal,
                contact.point};
}

// Whether another character at `place`, overlapped by `gap`, can be moved aside. A push or a lift
// from below moves it. A character that is only carried past it does not.
template <int D>
bool can_be_pushed(const MoveContext<D>& context, const Character<D>& other, Vec<D> place,
                   const Gap<D>& gap, Vec<D> push) {
  const Actor<D>& actor = context.actor;
  const CharacterMemory<D>& memory = context.state.memory;
  const Body<D>* carrier = memory.riding ? actor.bodies.find(memory.reference) : nullptr;
  const bool follows_walker = carrier != nullptr && carrier->is_character && context.dt == 0;
  const bool lifts = carrier != nullptr && context.is_ceiling(gap.normal);
  if (other.state.crushed || other.id == context.pusher || follows_walker ||
      (!lifts && dot(push, gap.normal) >= 0)) {
    return false;
  }
  const Actor<D> pushed = actor_of(actor.bodies, actor.characters, other);
  return room_for_push(pushed, place, {-gap.normal, -gap.size}, actor.self).has_value();
}

}  // namespace

template <int D>
CharactersMet<D> meet_characters(const MoveContext<D>& context, Vec<D> carry, Vec<D> at,
                                 bool crushed) {
  CharactersMet<D> met;
  if (at == Vec<D>{}) return met;
  std::optional<Contact<D>> deepest_pushed;
  const Actor<D>& actor = context.actor;
  const Collider<D> skinless = context.collider.without_skin();
  const Vec<D> origin = context.around.origin();
  const Box<D> region = inflated(translated(skinless.bounds, at), context.resting_slack());
  context.around.visit_characters(translated(region, origin), [&](const Body<D>& body,
                                                                  Vec<D> place) {
    const Character<D>& other = actor.characters[body.id];
    if (!block_each_other(context.profile, other.profile)) return;
    const bool is_rider = rides_on(other, actor.characters[actor.self]);
    const Vec<D> pending = place - body.pose.position;
    const auto piece = character_obstacle(body, body.pose.position, origin,
                                          merged(region, translated(region, -pending)));
    if (!piece) return;
    const SolidObstacle<D>& obstacle = *piece;
    const bool must_clear =
        !is_rider && pending != Vec<D>{} && skinless.is_inside(gap_at(obstacle, skinless, at).size);
    const Vec<D> shift = must_clear ? free_part(actor.bodies, other, pending) : pending;
    Gap<D> gap = gap_at(obstacle, skinless, at - shift);
    gap.point += shift;
    // This move did not cause an overlap that was already there and that the carry would keep.
    if (!is_rider && skinless.is_inside(gap.size)) {
      gap.size -= min(
          max(gap_at(obstacle, skinless, {}).size, gap_at(obstacle, skinless, carry - shift).size),
          0);
    }
    if (!skinless.is_inside(gap.size)) return;
    if (!is_rider && !crushed &&
        can_be_pushed(context, other, body.pose.position + shift, gap, at - carry)) {
      keep_deeper(deepest_pushed, contact_with(obstacle, gap));
      return;
    }
    // After a long carry, the shortest way out may lead through a character that stands still.
    if (norm(carry) > context.radius && !is_rider && other.id != context.state.memory.reference &&
        pending == Vec<D>{} && other.state.frame_velocity == Vec<D>{}) {
      gap = gap_behind_impact(obstacle, skinless, at).value_or(gap);
    }
    keep_deeper(met.pinned, contact_with(obstacle, gap));
  });
  if (deepest_pushed) met.propagated = deepest_pushed->normal * deepest_pushed->gap;
  return met;
}

template <int D>
std::optional<Vec<D>> room_for_push(const Actor<D>& actor, Vec<D> place,
                                    const ConstraintPlane<D>& push, BodyId pusher) {
  return PushSolver<D>(actor, place, pusher, 1).find(push);
}

template CharactersMet<2> meet_characters(const MoveContext<2>&, Vec<2>, Vec<2>, bool);
template CharactersMet<3> meet_characters(const MoveContext<3>&, Vec<3>, Vec<3>, bool);
template std::optional<Vec<2>> room_for_push(const Actor<2>&, Vec<2>, const ConstraintPlane<2>&,
                                             BodyId);
template std::optional<Vec<3>> room_for_push(const Actor<3>&, Vec<3>, const ConstraintPlane<3>&,
                                             BodyId);

}  // namespace surefoot::detail::movement
