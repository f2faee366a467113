// What a `Snapshot` holds. A stored snapshot is read into one too, and then restored.
#pragma once

#include "snapshot/saved_bodies.hpp"
#include "snapshot/saved_characters.hpp"
#include "snapshot/saved_crowd.hpp"

namespace surefoot::detail {

template <int D>
struct SavedWorld {
  SavedBodies<D> bodies;
  SavedCharacters<D> characters;
  SavedCrowd crowd;  // Unused in 3D.
};

}  // namespace surefoot::detail
