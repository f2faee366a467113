// Characters that stand on another character.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

template <int D>
using CharacterVisitor = std::type_identity_t<FunctionRef<void(const Character<D>&)>>;

// Visits the characters that ride on `carrier`, which was at `from` and is now where its body is.
// Their order depends on the world's history.
template <int D>
void visit_riders(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from, CharacterVisitor<D> visit);

enum class Blockers : std::uint8_t { solids, all };

// How far a character's riders, and theirs, can be lifted once they are carried by `carry`
// horizontally. Infinite if that is `needed` or more.
template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed, Blockers blockers);

}  // namespace surefoot::detail::movement
