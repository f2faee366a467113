// A character and the world around it, as a move reads them.
#pragma once

#include "movement/body_clock.hpp"
#include "movement/contact_cache.hpp"
#include "movement/profile.hpp"
#include "movement/sleep.hpp"
#include "movement/surfaces.hpp"

namespace surefoot::detail::movement {

// A world's record of one character.
template <int D>
struct Character {
  CharacterState<D> state;
  BodyId id;
  BodyClock clock;
  Sleep<D> sleep;
  ContactCache<D> cache;
  Profile<D> profile;
  SleepTouches<D> sleep_touches = {};  // Last, since few moves read it.
};

// A world's characters, and the surfaces that they walk on.
template <int D>
struct CharacterTable {
  // For a body that is a character.
  const Character<D>& operator[](BodyId id) const { return records[record_of_slot[id.index]]; }
  Character<D>& operator[](BodyId id) { return records[record_of_slot[id.index]]; }

  Array<Character<D>> records;
  Array<std::uint32_t> record_of_slot;
  Surfaces<D> surfaces;
  bool may_have_riders = false;  // False only if no character rides on another.
  bool may_have_pushables = false;
};

template <int D>
struct Actor {
  const Bodies<D>& bodies;
  const CharacterTable<D>& characters;
  const Profile<D>& profile;
  BodyId self;
  BodyClock clock;  // As `BodyClock::begun` returns it.
};

template <int D>
Actor<D> actor_of(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& character) {
  return {bodies, characters, character.profile, character.id,
          character.clock.begun(bodies.clock())};
}

// Visits the units in the actor's mask that are in a region of the world, until `visit` returns
// false. Returns false if it was stopped.
template <int D, class Visit>
bool visit_units(const Actor<D>& actor, const Box<D>& region, const Visit& visit) {
  const std::uint32_t mask = actor.profile.def().mask;
  return !actor.bodies.has_units(mask) ||
         actor.bodies.units()->visit_circles(region, [&](const UnitCircle<D>& unit) {
           return (unit.layers & mask) == 0 || visit(unit);
         });
}

// Whether no other character, and no unit, is in a region of the world.
template <int D>
bool is_alone_in(const Actor<D>& actor, const Box<D>& region) {
  if (!visit_units(actor, region, [](const UnitCircle<D>&) { return false; })) return false;
  return actor.bodies.visit_characters(region, actor.profile.def().mask, [&](const Body<D>& other) {
    return other.id == actor.self || !intersects(actor.bodies.proxy(other.id.index).bounds, region);
  });
}

// Whether the top of a character counts as flat ground that carries another.
template <int D>
bool can_carry(const Profile<D>& carrier, const Profile<D>& rider) {
  return carrier.is_box() && dot(carrier.up(), rider.up()) >= tolerance::same_up_cosine;
}

template <int D>
bool rides_on(const Character<D>& rider, const Character<D>& carrier) {
  const CharacterMemory<D>& memory = rider.state.memory;
  return memory.riding && memory.reference == carrier.id &&
         can_carry(carrier.profile, rider.profile);
}

// Whether each of two characters is an obstacle to the other.
template <int D>
bool block_each_other(const Profile<D>& a, const Profile<D>& b) {
  return (a.def().mask & b.def().layers) != 0 && (b.def().mask & a.def().layers) != 0;
}

}  // namespace surefoot::detail::movement
