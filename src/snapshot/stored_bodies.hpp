// The bodies, characters and events of a stored snapshot.
#pragma once

#include "base/bytes.hpp"
#include "snapshot/saved_world.hpp"

namespace surefoot::detail {

// `characters` is null if the world has never had one.
template <int D>
void write_bodies(ByteWriter& out, const Bodies<D>& bodies, const Characters<D>* characters);

// Fills in the bodies and the characters of `saved`. Shapes come from `world` and `shapes`.
template <int D>
void read_bodies(ByteReader& in, const Bodies<D>& world, std::span<const Shape<D>> shapes,
                 SavedWorld<D>& saved);

}  // namespace surefoot::detail
