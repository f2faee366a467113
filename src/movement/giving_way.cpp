#include "movement/giving_way.hpp"

#include "movement/character_overlaps.hpp"
#include "movement/depenetration.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
class GivingWay {
 public:
  GivingWay(const Actor<D>& actor, Vec<D> place, BodyId pusher, int depth)
      : actor_(actor),
        place_(place),
        pusher_(pusher),
        depth_(depth),
        bare_(actor.profile.collider(place).bare()) {}

  std::optional<Vec<D>> find(const ConstraintPlane<D>& push) {
    const auto broken_by = [&](Vec<D> way) -> std::optional<ConstraintPlane<D>> {
      if (way == Vec<D>{}) return push;
      const auto solid = solid_plane(actor_, place_, way);
      return solid ? solid : pinned_neighbour(way);
    };
    return shortest_free_way<D>(broken_by, tolerance::push_ratio * push.offset);
  }

 private:
  // Only the deepest is asked, and only twice, which bounds the work in a crowd.
  std::optional<ConstraintPlane<D>> pinned_neighbour(Vec<D> way) {
    if (depth_ == tolerance::max_push_row || ++questions_ > 2) return std::nullopt;
    const Character<D>* deepest = nullptr;
    ConstraintPlane<D> push;
    const auto consider = [&](const Character<D>& other, const ConstraintPlane<D>& needed) {
      const double caused = min(needed.offset, dot(way, needed.normal));
      if (rides_on(other, actor_.characters[actor_.self])) return;
      if (other.id == pusher_ || caused <= 2 * bare_.graze || caused < push.offset) return;
      if (caused == push.offset && other.id.index > deepest->id.index) return;
      deepest = &other;
      push = {needed.normal, caused};
    };
    const auto& [bodies, characters, profile, self, clock] = actor_;
    visit_overlapped(actor_, place_ + way, consider);
    if (deepest == nullptr) return std::nullopt;
    const Actor<D> next = actor_of(bodies, characters, *deepest);
    const Vec<D> place =
        bodies[deepest->id.index].pose.position + pending_carry(bodies, characters, deepest->id);
    if (GivingWay(next, place, self, depth_ + 1).find(push)) return std::nullopt;
    return ConstraintPlane<D>{-push.normal, push.offset - dot(way, push.normal)};
  }

  const Actor<D>& actor_;
  Vec<D> place_;
  BodyId pusher_;
  int depth_;
  Collider<D> bare_;
  int questions_ = 0;
};

// How much of its carry another character gets before something that stands still stops it.
template <int D>
Vec<D> free_part(const Bodies<D>& bodies, const Character<D>& other, Vec<D> carry) {
  const Vec<D> position = bodies[other.id.index].pose.position;
  const auto impact = first_solid_impact(
      bodies, other.profile.def().mask, other.profile.collider(position).bare(), position, carry,
      [&](const Body<D>& body) { return !other.clock.is_news(body); });
  return impact ? unit_or(carry, {}) * impact->distance : carry;
}

// The gap at the end of `way`, measured from the plane on which a sweep first meets the obstacle.
template <int D, class Obstacle>
std::optional<Gap<D>> gap_behind_impact(const Obstacle& obstacle, const Collider<D>& collider,
                                        Vec<D> way) {
  std::optional<Impact<D>> impact;
  const Vec<D> direction = unit_or(way, {});
  Sweep<D>(collider, {}, direction, norm(way), IfInside::pass).test(obstacle, impact);
  if (!impact) return std::nullopt;
  const Contact<D>& contact = impact->contact;
  return Gap<D>{dot(way - direction * impact->distance, contact.normal), contact.normal,
                contact.point};
}

// Whether another character at `place`, which is overlapped by `gap`, gives way. It does so to a
// push, and to a lift from below. A passenger that is only carried past it shoves nobody.
template <int D>
bool gives_way(const MoveContext<D>& context, const Character<D>& other, Vec<D> place,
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
  return way_to_give(pushed, place, {-gap.normal, -gap.size}, actor.self).has_value();
}

}  // namespace

template <int D>
CharactersMet<D> meet_characters(const MoveContext<D>& context, Vec<D> carry, Vec<D> at,
                                 bool crushed) {
  CharactersMet<D> met;
  if (at == Vec<D>{}) return met;
  std::optional<Contact<D>> deepest_given;
  const Actor<D>& actor = context.actor;
  const Collider<D> bare = context.collider.bare();
  const Vec<D> origin = context.around.origin();
  const Box<D> region = inflated(translated(bare.bounds, at), context.resting_slack());
  context.around.visit_characters(translated(region, origin), [&](const Body<D>& body,
                                                                  Vec<D> place) {
    const Character<D>& other = actor.characters[body.id];
    if (!block_each_other(context.profile, other.profile)) return;
    const bool is_rider = rides_on(other, actor.characters[actor.self]);
    const Vec<D> pending = place - body.pose.position;
    const auto test = [&](const auto& obstacle) {
      const bool must_clear =
          !is_rider && pending != Vec<D>{} && bare.is_inside(obstacle.gap(bare, at).size);
      const Vec<D> shift = must_clear ? free_part(actor.bodies, other, pending) : pending;
      Gap<D> gap = obstacle.gap(bare, at - shift);
      gap.point += shift;
      // An overlap that was there before, and that the carry would keep, is not this move's doing.
      if (!is_rider && bare.is_inside(gap.size)) {
        gap.size -=
            min(max(obstacle.gap(bare, {}).size, obstacle.gap(bare, carry - shift).size), 0);
      }
      if (!bare.is_inside(gap.size)) return;
      if (!is_rider && !crushed &&
          gives_way(context, other, body.pose.position + shift, gap, at - carry)) {
        keep_deeper(deepest_given, contact_with(obstacle, gap));
        return;
      }
      // After a long carry, the shortest way out may lead through a character that stands still.
      if (norm(carry) > context.radius && !is_rider && other.id != context.state.memory.reference &&
          pending == Vec<D>{} && other.state.frame_velocity == Vec<D>{}) {
        gap = gap_behind_impact(obstacle, bare, at).value_or(gap);
      }
      keep_deeper(met.pinned, contact_with(obstacle, gap));
    };
    visit_obstacles(body, body.pose, origin, merged(region, translated(region, -pending)), test);
  });
  if (deepest_given) met.handed_on = deepest_given->normal * deepest_given->gap;
  return met;
}

template <int D>
std::optional<Vec<D>> way_to_give(const Actor<D>& actor, Vec<D> place,
                                  const ConstraintPlane<D>& push, BodyId pusher) {
  return GivingWay<D>(actor, place, pusher, 1).find(push);
}

template CharactersMet<2> meet_characters(const MoveContext<2>&, Vec<2>, Vec<2>, bool);
template CharactersMet<3> meet_characters(const MoveContext<3>&, Vec<3>, Vec<3>, bool);
template std::optional<Vec<2>> way_to_give(const Actor<2>&, Vec<2>, const ConstraintPlane<2>&,
                                           BodyId);
template std::optional<Vec<3>> way_to_give(const Actor<3>&, Vec<3>, const ConstraintPlane<3>&,
                                           BodyId);

}  // namespace surefoot::detail::movement
