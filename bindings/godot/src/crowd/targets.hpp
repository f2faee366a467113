#pragma once

#include "space/space.hpp"

namespace surefoot::godot {

// An order can follow only a body. So each node that is followed gets a marker: a body that blocks
// nothing, and lasts until the node is freed, also while that is out of the tree.
template <int D>
class Targets {
 public:
  // A Surefoot character's marker has its shape.
  Result<BodyId> marker_of(Space<D>& space, gd::Spatial<D> target, double least_radius);
  void move_markers(Space<D>& space);
  void append_bodies(std::vector<BodyId>& bodies) const {
    for (const auto& marker : markers_) bodies.push_back(marker.second);
  }

 private:
  std::vector<std::pair<ObjectId, BodyId>> markers_;
};

}  // namespace surefoot::godot
