// What a `Snapshot` holds. A stored snapshot is read into one too, and then restored.
#pragma once

#include "navigation/any_agents.hpp"
#include "navigation/orders.hpp"
#include "snapshot/saved_bodies.hpp"
#include "snapshot/saved_characters.hpp"
#include "snapshot/saved_crowd.hpp"

namespace surefoot::detail {

template <int D>
struct SavedWorld {
  SavedBodies<D> bodies;
  SavedCharacters<D> characters;
  // Unused in 3D.
  SavedCrowd crowd;
  std::optional<OrderState> orders;
  // Unused in 2D.
  OwnedAgents agents;
};

}  // namespace surefoot::detail
