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

  // Walks the tree of riders depth first, in the order of their ids, which takes little stack.
  double of_all() const {
    struct Carrier {
      const Character<D>* character;
      std::uint32_t least_index;  // Of the riders that are still to be measured.
    };
    BoundedList<Carrier, tolerance::max_stack> stack;
    stack.push_back({&actor_.characters[actor_.self], 0});
    double headroom = needed_;
    while (!stack.empty()) {
      Carrier& top = stack[stack.size() - 1];
      const Vec<D> from = actor_.bodies[top.character->id.index].pose.position + carry_;
      const BodyId next =
          next_rider(actor_.bodies, actor_.characters, *top.character, from, top.least_index);
      if (!next) {
        stack.remove(stack.size() - 1);
        continue;
      }
      top.least_index = next.index + 1;
      headroom = min(headroom, over(actor_.characters[next]));
      stack.add({&actor_.characters[next], 0});
    }
    return headroom;
  }

 private:
  double over(const Character<D>& rider) const {
    const Vec<D> up = actor_.profile.up();
    const Vec<D> place = actor_.bodies[rider.id.index].pose.position + reject(carry_, up);
    const auto ceiling = first_solid_impact(actor_.bodies, rider.profile.def().mask,
                                            rider.profile.collider(place), place, up * needed_);
    const double free = ceiling ? ceiling->distance : needed_;
    return blockers_ == Blockers::all ? min(free, below_characters(rider, place)) : free;
  }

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
BodyId next_rider(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from, std::uint32_t least_index) {
  const Box<D>& bounds = bodies.proxy(carrier.id.index).bounds;
  const Vec<D> back = from - bodies[carrier.id.index].pose.position;
  const Box<D> region =
      inflated(swept(bounds, back), carrier.profile.radius() * tolerance::sidestep);
  BodyId next;
  bodies.visit_characters(region, ~0U, [&](const Body<D>& body) {
    if (body.id.index >= least_index && (!next || body.id.index < next.index) &&
        body.id != carrier.id && rides_on(characters[body.id], carrier) &&
        intersects(bodies.proxy(body.id.index).bounds, region)) {
      next = body.id;
    }
    return true;
  });
  return next;
}

template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed, Blockers blockers) {
  if (actor.profile.def().layers == 0) return infinity;
  const double headroom = Headroom<D>(actor, carry, needed, blockers).of_all();
  return headroom < needed ? headroom : infinity;
}

#define SUREFOOT_INSTANTIATE(D)                                                               \
  template BodyId next_rider(const Bodies<D>&, const CharacterTable<D>&, const Character<D>&, \
                             Vec<D>, std::uint32_t);                                          \
  template double riders_headroom(const Actor<D>&, Vec<D>, double, Blockers);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
