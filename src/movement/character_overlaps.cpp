#include "movement/character_overlaps.hpp"

#include "movement/depenetration.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

// The gap between the actor at `place` and another character at `other_place`.
template <int D>
Gap<D> gap_to(const Collider<D>& collider, Vec<D> place, const Body<D>& other, Vec<D> other_place) {
  const auto obstacle = character_obstacle(other, other_place, place, collider.bounds);
  return obstacle ? obstacle->gap(collider, {}) : Gap<D>{infinity, {}, {}};
}

// The velocity of a character's frame. A rider's state also counts pushes, so its ground is asked.
template <int D>
Vec<D> frame_velocity_of(const Actor<D>& actor, const Character<D>& character) {
  const CharacterState<D>& state = character.state;
  const Body<D>* base =
      state.memory.riding ? base_of(actor, actor.bodies[character.id.index]) : nullptr;
  return base != nullptr ? last_velocity(*base, state.position) : state.frame_velocity;
}

// Whether two characters ride on one body, or are in frames of one velocity.
template <int D>
bool share_frame(const Actor<D>& actor, const Character<D>& a, const Character<D>& b) {
  if (a.state.memory.riding && b.state.memory.riding) {
    return base_of(actor, actor.bodies[a.id.index]) == base_of(actor, actor.bodies[b.id.index]) &&
           !rides_on(b, a);
  }
  const Vec<D> velocity = frame_velocity_of(actor, a);
  return norm(velocity - frame_velocity_of(actor, b)) < norm(velocity) * tolerance::same_velocity;
}

}  // namespace

template <int D>
void visit_overlapped(const Actor<D>& actor, Vec<D> place, OverlapVisitor<D> visit) {
  const Collider<D> collider = actor.profile.collider(place);
  const Box<D> region = translated(collider.bounds, place);
  actor.bodies.visit_characters(region, actor.profile.def().mask, [&](const Body<D>& body) {
    const Character<D>& other = actor.characters[body.id];
    if (body.id == actor.self || !block_each_other(actor.profile, other.profile) ||
        !intersects(actor.bodies.proxy(body.id.index).bounds, region)) {
      return true;
    }
    const Vec<D> carry = pending_carry(actor.bodies, actor.characters, body.id);
    const Gap<D> gap = gap_to(collider, place, body, body.pose.position + carry);
    if (collider.is_inside(gap.size)) visit(other, {-gap.normal, -gap.size});
    return true;
  });
}

template <int D>
double earlier_overlap(const Actor<D>& actor, Vec<D> carry, FunctionRef<bool(BodyId)> counts) {
  const Vec<D> from = actor.bodies[actor.self.index].pose.position;
  double deepest = 0;
  visit_overlapped(
      actor, from + carry, [&](const Character<D>& other, const ConstraintPlane<D>& carried) {
        if (!counts(other.id)) return;
        // If two different frames carry their characters together, this move caused the overlap.
        const Body<D>& body = actor.bodies[other.id.index];
        const double uncarried =
            -gap_to(actor.profile.collider(from), from, body, body.pose.position).size;
        // One that touches the uncarried character has only just come from another frame.
        const double slack = actor.profile.radius() * tolerance::skin * tolerance::resting_skins;
        const bool together =
            abs(uncarried) > slack && share_frame(actor, actor.characters[actor.self], other);
        deepest = max(deepest, together ? carried.offset : min(carried.offset, uncarried));
      });
  return deepest;
}

template <int D>
std::optional<Vec<D>> back_off_displacement(const Actor<D>& actor, Vec<D> place, Vec<D> start,
                                            double allowed, bool crushed,
                                            FunctionRef<bool(BodyId)> counts) {
  const Collider<D> collider = actor.profile.collider(place);
  const double slack = max(allowed + 2 * collider.graze, actor.profile.radius() * tolerance::skin);
  const auto is_solid = [&](const Body<D>& body) { return !crushed || !was_displaced(body); };
  const auto violated_by = [&](Vec<D> displacement) -> std::optional<ConstraintPlane<D>> {
    if (const auto solid = solid_plane(actor, place, displacement, is_solid)) return solid;
    BodyId deepest;
    ConstraintPlane<D> out = {{}, slack};
    visit_overlapped(actor, place + displacement,
                     [&](const Character<D>& other, const ConstraintPlane<D>& push) {
                       if (!counts(other.id) || push.offset < out.offset) return;
                       if (push.offset == out.offset && other.id.index > deepest.index) return;
                       deepest = other.id;
                       out = {-push.normal, push.offset};
                     });
    if (!deepest) return std::nullopt;
    return ConstraintPlane<D>{out.normal, dot(out.normal, displacement) + out.offset - allowed};
  };
  const auto first = violated_by({});
  if (!first) return Vec<D>{};
  const auto shortest = solve_displacement<D>(violated_by, tolerance::push_ratio * first->offset);
  return shortest || violated_by(start - place) ? shortest : start - place;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                 \
  template void visit_overlapped(const Actor<D>&, Vec<D>, OverlapVisitor<D>);                   \
  template double earlier_overlap(const Actor<D>&, Vec<D>, FunctionRef<bool(BodyId)>);          \
  template std::optional<Vec<D>> back_off_displacement(const Actor<D>&, Vec<D>, Vec<D>, double, \
                                                       bool, FunctionRef<bool(BodyId)>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
