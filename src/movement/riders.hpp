// Characters that stand on another character.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// Visits those that ride on `carrier`, which was at `from` and is now where its body is. Their
// order depends on the world's history.
template <int D>
void visit_riders(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from,
                  std::type_identity_t<FunctionRef<void(const Character<D>&)>> visit);

// How far a character's riders, and theirs, can be lifted once they are carried by `carry` on the
// level. Infinite if that is `needed` or more.
template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed);

}  // namespace surefoot::detail::movement
