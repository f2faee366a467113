#include "movement/riders.hpp"

#include "movement/queries.hpp"
#include "movement/reference_frame.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
class Headroom {
 public:
  Headroom(const Actor<D>& actor, Vec<D> carry, double needed, Blockers blockers)
      : actor_(actor), carry_(carry), needed_(needed), blockers_(blockers) {}

  double over(const Character<D>& carrier, int depth) const {
    double headroom = needed_;
    const auto measure = [&](const Character<D>& rider) {
      const Vec<D> up = actor_.profile.up();
      const Vec<D> place = actor_.bodies[rider.id.index].pose.position + reject(carry_, up);
      const auto ceiling = first_solid_impact(actor_.bodies, rider.profile.def().mask,
                                              rider.profile.collider(place), place, up * needed_);
      if (ceiling) headroom = min(headroom, ceiling->distance);
      if (blockers_ == Blockers::all) headroom = min(headroom, below_characters(rider, place));
      if (depth < tolerance::max_stack) headroom = min(headroom, over(rider, depth + 1));
    };
    const Vec<D> position = actor_.bodies[carrier.id.index].pose.position;
    visit_riders(actor_.bodies, actor_.characters, carrier, position + carry_, measure);
    return headroom;
  }

 private:
  double below_characters(const Character<D>& rider, Vec<D> place) const {
    const Collider<D> collider = rider.profile.collider(place);
    const Vec<D> displacement = actor_.profile.up() * needed_;
    const Box<D> region = swept(translated(collider.bounds, place), displacement);
    double free = needed_;
    actor_.bodies.visit_characters(region, rider.profile.def().mask, [&](const Body<D>& body) {
      if (body.id == rider.id || is_in_stack(body) ||
          !intersects(actor_.bodies.proxy(body.id.index).bounds, region)) {
        return true;
      }
      const Pose<D> pose = {body.pose.position +
                            pending_carry(actor_.bodies, actor_.characters, body.id)};
      const auto impact =
          impact_with_body(body, pose, place, collider, {}, displacement, IfInside::pass);
      if (impact) free = min(free, impact->distance);
      return true;
    });
    return free;
  }

  // Whether `character` is the actor, or rides on it directly or through others.
  bool is_in_stack(const Body<D>& character) const {
    const Body<D>* body = &character;
    for (int depth = 0; body != nullptr && body->is_character && depth < tolerance::max_stack;
         ++depth) {
      if (body->id == actor_.self) return true;
      const CharacterMemory<D>& memory = actor_.characters[body->id].state.memory;
      body = memory.riding ? actor_.bodies.find(memory.reference) : nullptr;
    }
    return false;
  }

  const Actor<D>& actor_;
  Vec<D> carry_;
  double needed_;
  Blockers blockers_;
};

}  // namespace

template <int D>
void visit_riders(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from, CharacterVisitor<D> visit) {
  const Box<D>& bounds = bodies.proxy(carrier.id.index).bounds;
  const Vec<D> back = from - bodies[carrier.id.index].pose.position;
  const Box<D> region =
      inflated(swept(bounds, back), carrier.profile.radius() * tolerance::sidestep);
  bodies.visit_characters(region, ~0U, [&](const Body<D>& body) {
    const Character<D>& other = characters[body.id];
    if (body.id != carrier.id && rides_on(other, carrier) &&
        intersects(bodies.proxy(body.id.index).bounds, region)) {
      visit(other);
    }
    return true;
  });
}

template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed, Blockers blockers) {
  if (actor.profile.def().layers == 0) return infinity;
  const double headroom =
      Headroom<D>(actor, carry, needed, blockers).over(actor.characters[actor.self], 1);
  return headroom < needed ? headroom : infinity;
}

#define SUREFOOT_INSTANTIATE(D)                                                               \
  template void visit_riders(const Bodies<D>&, const CharacterTable<D>&, const Character<D>&, \
                             Vec<D>, CharacterVisitor<D>);                                    \
  template double riders_headroom(const Actor<D>&, Vec<D>, double, Blockers);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
