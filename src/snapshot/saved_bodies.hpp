// A world's bodies and events in a snapshot. Stamps tell which bodies are unchanged, and need no
// copy. Whole pages of such bodies are skipped unread.
//
// The change log is never rewound. A restore is logged as the changes that it makes, so every cache
// of the geometry updates itself as after any other change.
#pragma once

#include "scene/bodies.hpp"
#include "snapshot/saved_characters.hpp"
#include "snapshot/saved_tiles.hpp"

namespace surefoot::detail {

template <int D>
class SavedBodies {
 public:
  void save(const Bodies<D>& bodies);
  void restore(Bodies<D>& bodies, const SavedCharacters<D>& characters) const;

  // Of a body whose shape is a tile grid.
  SavedTiles& tiles(std::uint32_t index) { return tiles_[index]; }

 private:
  void save_whole(const Body<D>& body, std::uint32_t index);
  void restore_whole(Bodies<D>& bodies, std::uint32_t index) const;
  bool is_same_solid(const Body<D>& body, std::uint32_t index) const;
  static void restore_motion(Bodies<D>& bodies, Body<D>& body, const Body<D>& saved);

  // By slot. A grid's data is held by `tiles_` instead, and a character's place by its state.
  VersionedArray<std::uint64_t> stamps_;
  Array<Body<D>> bodies_;
  Array<SavedTiles> tiles_;  // Empty in 3D.

  Array<BodyId> free_;
  DynamicBvh<D> characters_;  // Most of it changes every tick, so a copy is cheaper than mending.
  EventTracker<D> events_;
  std::uint32_t character_layers_ = 0, count_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace surefoot::detail
