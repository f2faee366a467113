#include "movement/riders.hpp"

#include "movement/queries.hpp"

namespace surefoot::detail::movement {
namespace {

template <int D>
double headroom_over(const Actor<D>& actor, const Character<D>& carrier, Vec<D> carry,
                     double needed, int depth) {
  const Vec<D> up = actor.profile.up();
  double headroom = needed;
  const auto measure = [&](const Character<D>& rider) {
    const Vec<D> place = rider.state.position + reject(carry, up);
    headroom = min(headroom, free_distance(actor.bodies, rider.profile, place, up, needed));
    if (depth < tolerance::max_stack) {
      headroom = min(headroom, headroom_over(actor, rider, carry, needed, depth + 1));
    }
  };
  const Vec<D> position = actor.bodies[carrier.id.index].pose.position;
  visit_riders(actor.bodies, actor.characters, carrier, position + carry, measure);
  return headroom;
}

}  // namespace

template <int D>
void visit_riders(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from,
                  std::type_identity_t<FunctionRef<void(const Character<D>&)>> visit) {
  const Box<D>& bounds = bodies.outline(carrier.id.index).bounds;
  const Vec<D> back = from - bodies[carrier.id.index].pose.position;
  const Box<D> region =
      inflated(swept(bounds, back), carrier.profile.radius() * tolerance::sidestep);
  bodies.visit_driven(region, ~0U, [&](const Body<D>& body) {
    const Character<D>& other = characters[body.id];
    if (body.id != carrier.id && rides_on(other.state, carrier.id) &&
        intersects(bodies.outline(body.id.index).bounds, region)) {
      visit(other);
    }
    return true;
  });
}

template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed) {
  if (actor.profile.def().layers == 0) return infinity;
  const double headroom = headroom_over(actor, actor.characters[actor.self], carry, needed, 1);
  return headroom < needed ? headroom : infinity;
}

#define SUREFOOT_INSTANTIATE(D)                                                               \
  template void visit_riders(const Bodies<D>&, const CharacterTable<D>&, const Character<D>&, \
                             Vec<D>, FunctionRef<void(const Character<D>&)>);                 \
  template double riders_headroom(const Actor<D>&, Vec<D>, double);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
