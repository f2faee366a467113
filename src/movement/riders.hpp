// Characters that stand on another character.
#pragma once

#include "movement/actor.hpp"

namespace surefoot::detail::movement {

// The rider of `carrier` with the lowest index from `least_index` on, or null. The carrier was at
// `from`, and is now where its body is.
template <int D>
BodyId next_rider(const Bodies<D>& bodies, const CharacterTable<D>& characters,
                  const Character<D>& carrier, Vec<D> from, std::uint32_t least_index);

enum class Blockers : std::uint8_t { solids, all };

// How far a character's riders, and theirs, can be lifted once they are carried by `carry`
// horizontally. Infinite if that is `needed` or more.
template <int D>
double riders_headroom(const Actor<D>& actor, Vec<D> carry, double needed, Blockers blockers);

}  // namespace surefoot::detail::movement
