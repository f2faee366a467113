// Keeps a world of the core in step with the collision nodes of one of Godot's worlds. Godot
// signals only that nodes come and go, so all other changes are found by polling.
#pragma once

#include "mirror/mirrored_node.hpp"

namespace surefoot::godot {

// The instance ID of the World2D or World3D that a node is in, or 0.
template <int D>
ObjectId world_of(Handle node);

template <int D>
class Mirror {
 public:
  using Nodes = std::vector<MirroredNode<D>>;

  // `is_own` tells the nodes that add themselves to the world, and are not mirrored.
  Mirror(World<D>& world, gd::Node any_node, std::function<bool(ObjectId)> is_own);

  // Adds the nodes that have entered the tree.
  void add_newcomers(std::uint64_t tick);
  // Finds all changes to restless nodes and within `regions`, and the rest within a few ticks.
  void update(std::uint64_t tick, double dt, const std::function<std::vector<Box<D>>()>& regions);
  void update_everything(std::uint64_t tick, double dt);

  const MirroredNode<D>* find(ObjectId node) const;
  bool has_had_simulated() const { return has_had_simulated_; }
  const Nodes& nodes() const { return nodes_; }
  // Follows a restore of the world: `saved` is what `nodes` was at the save.
  void restore(const Nodes& saved, std::uint64_t tick);

  Resources<D> resources;
  // Is called for each node that is new or has changed.
  std::function<void(const MirroredNode<D>&)> on_change;

 private:
  void notice(Handle node);
  void notice_all(gd::Node root);
  void remove(ObjectId node);
  void refresh(MirroredNode<D>& node, std::uint64_t tick, double dt);
  void refresh_within(const Box<D>& region, std::uint64_t tick, double dt);

  World<D>& world_;
  ObjectId godot_world_;
  std::function<bool(ObjectId)> is_own_;
  Nodes nodes_;
  std::unordered_map<ObjectId, std::size_t> index_;
  std::vector<ObjectId> newcomers_;
  std::size_t next_cleanup_ = 0;  // The number of newcomers at which freed ones are dropped.
  std::size_t next_in_turn_ = 0;
  bool has_had_simulated_ = false;
  Connection added_, removed_;
};

}  // namespace surefoot::godot
