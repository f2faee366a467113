#include "movement/giving_way.hpp"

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
      const auto solid = first_solid(way);
      return solid ? solid : pinned_neighbour(way);
    };
    return shortest_free_way<D>(broken_by, tolerance::push_ratio * push.offset);
  }

 private:
  std::optional<ConstraintPlane<D>> first_solid(Vec<D> way) const {
    const auto impact =
        first_solid_impact(actor_.bodies, actor_.profile.def().mask, bare_, place_, way);
    if (!impact) return std::nullopt;
    const Vec<D> normal = impact->contact.normal;
    return ConstraintPlane<D>{
        normal, min(dot(normal, unit_or(way, {})) * impact->distance - impact->contact.gap, 0)};
  }

  // Only the deepest is asked, and only twice, which bounds the work in a crowd.
  std::optional<ConstraintPlane<D>> pinned_neighbour(Vec<D> way) {
    if (depth_ == tolerance::max_push_row || ++questions_ > 2) return std::nullopt;
    const Character<D>* deepest = nullptr;
    ConstraintPlane<D> push;
    const auto consider = [&](const Character<D>& other, const ConstraintPlane<D>& needed) {
      const double caused = min(needed.offset, dot(way, needed.normal));
      if (other.id == pusher_ || caused <= 2 * bare_.graze || caused < push.offset) return;
      if (caused == push.offset && other.id.index > deepest->id.index) return;
      deepest = &other;
      push = {needed.normal, caused};
    };
    const auto& [bodies, characters, profile, self, clock] = actor_;
    visit_overlapped(bodies, characters, characters[self], place_ + way, consider);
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

}  // namespace

template <int D>
std::optional<Vec<D>> way_to_give(const Actor<D>& actor, Vec<D> place,
                                  const ConstraintPlane<D>& push, BodyId pusher) {
  return GivingWay<D>(actor, place, pusher, 1).find(push);
}

template <int D>
void visit_overlapped(
    const Bodies<D>& bodies, const CharacterTable<D>& characters, const Character<D>& character,
    Vec<D> place,
    std::type_identity_t<FunctionRef<void(const Character<D>&, const ConstraintPlane<D>&)>> visit) {
  const Collider<D> collider = character.profile.collider(place);
  const Box<D> region = translated(collider.bounds, place);
  bodies.visit_characters(region, character.profile.def().mask, [&](const Body<D>& body) {
    const Character<D>& other = characters[body.id];
    if (body.id == character.id || !block_each_other(character.profile, other.profile) ||
        !intersects(bodies.proxy(body.id.index).bounds, region) || rides_on(other, character)) {
      return true;
    }
    const Pose<D> pose = {body.pose.position + pending_carry(bodies, characters, body.id)};
    visit_obstacles(body, pose, place, collider.bounds, [&](const auto& obstacle) {
      const Gap<D> gap = obstacle.gap(collider, {});
      if (collider.is_inside(gap.size)) visit(other, {-gap.normal, -gap.size});
    });
    return true;
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                  \
  template std::optional<Vec<D>> way_to_give(const Actor<D>&, Vec<D>, const ConstraintPlane<D>&, \
                                             BodyId);                                            \
  template void visit_overlapped(                                                                \
      const Bodies<D>&, const CharacterTable<D>&, const Character<D>&, Vec<D>,                   \
      FunctionRef<void(const Character<D>&, const ConstraintPlane<D>&)>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
