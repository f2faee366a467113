#include "mirror/mirror.hpp"

#include <algorithm>

#include "glue/log.hpp"

namespace surefoot::godot {
namespace {

// How many nodes that have never changed are polled in a tick, besides those near characters.
constexpr std::size_t nodes_per_tick = 256;

template <int D>
std::shared_ptr<Source<D>> source_of(Handle node) {
  if (auto source = physics_body_source<D>(node)) return source;
  if constexpr (D == 2) {
    return tile_map_source(node);
  } else {
    if (node.as<gd::SoftBody3D>())
      log_warning(node, "Surefoot's characters pass through soft bodies");
    if (auto source = csg_source(node)) return source;
    return grid_map_source(node);
  }
}

}  // namespace

template <>
ObjectId world_of<2>(Handle node) {
  const auto item = node.as<gd::CanvasItem>();
  return item.is_inside_tree() ? item.get_world_2d().id() : 0;
}

template <>
ObjectId world_of<3>(Handle node) {
  const auto spatial = node.as<gd::Node3D>();
  return spatial.is_inside_tree() ? spatial.get_world_3d().id() : 0;
}

template <int D>
Mirror<D>::Mirror(World<D>& world, gd::Node any_node, std::function<bool(ObjectId)> is_own)
    : world_(world),
      godot_world_(world_of<D>(any_node)),
      is_own_(std::move(is_own)),
      added_(any_node.get_tree(), "node_added", [this](Handle node) { notice(node); }),
      removed_(any_node.get_tree(), "node_removed", [this](Handle node) { remove(node.id()); }) {
  notice_all(any_node.get_tree().get_root());
}

template <int D>
void Mirror<D>::notice(Handle node) {
  if (!node.as<gd::Spatial<D>>()) return;
  if (newcomers_.size() >= next_cleanup_) {
    std::erase_if(newcomers_,
                  [](ObjectId id) { return !object_of<gd::Node>(id).is_inside_tree(); });
    next_cleanup_ = 2 * newcomers_.size() + 1024;
  }
  newcomers_.push_back(node.id());
}

// A node that has yet to enter the tree is noticed when it does.
template <int D>
void Mirror<D>::notice_all(gd::Node root) {
  if (!root.is_inside_tree()) return;
  notice(root);
  for (std::int64_t i = 0, count = root.get_child_count(true); i < count; ++i) {
    notice_all(root.get_child(i, true));
  }
}

template <int D>
void Mirror<D>::add_newcomers(std::uint64_t tick) {
  if (newcomers_.empty()) return;
  for (const ObjectId id : std::exchange(newcomers_, {})) {
    const Handle node = object_of(id);
    if (index_.contains(id) || is_own_(id) || world_of<D>(node) != godot_world_) continue;
    if (auto source = source_of<D>(node)) {
      has_had_simulated_ |= source->motion == Motion::simulated;
      index_.emplace(id, nodes_.size());
      refresh(nodes_.emplace_back(std::move(source)), tick, 0);
    }
  }
}

template <int D>
void Mirror<D>::remove(ObjectId node) {
  const auto entry = index_.extract(node);
  if (!entry) return;
  MirroredNode<D>& slot = nodes_[entry.mapped()];
  slot.remove(world_);
  std::swap(slot, nodes_.back());
  if (&slot != &nodes_.back()) index_[slot.source().id] = entry.mapped();
  nodes_.pop_back();
}

template <int D>
void Mirror<D>::refresh(MirroredNode<D>& node, std::uint64_t tick, double dt) {
  if (node.refresh({world_, resources, tick, dt})) on_change(node);
}

template <int D>
void Mirror<D>::update(std::uint64_t tick, double dt,
                       const std::function<std::vector<Box<D>>()>& regions) {
  const std::size_t count = nodes_.size();
  const bool has_many = count > nodes_per_tick;
  std::optional<std::vector<Box<D>>> near;
  if (has_many) near = regions();
  next_in_turn_ = has_many ? (next_in_turn_ + nodes_per_tick) % count : 0;
  for (std::size_t i = 0; i < count; ++i) {
    MirroredNode<D>& node = nodes_[(next_in_turn_ + i) % count];
    if (i >= nodes_per_tick && !node.is_restless()) continue;
    if (node.source().is_large()) {
      if (!near) near = regions();
      const Affine<D> to_local = inverse(node.transform());
      for (const Box<D>& region : *near) node.source().look_at(bounds_after(region, to_local));
    }
    refresh(node, tick, dt);
  }
  if (!has_many) return;
  for (const Box<D>& region : *near) refresh_within(region, tick, dt);
}

template <int D>
void Mirror<D>::refresh_within(const Box<D>& region, std::uint64_t tick, double dt) {
  // The filter is given each body that the broad phase finds, and spares the narrow phase.
  std::vector<std::size_t> found;
  const auto collect = [&](BodyId /*body*/, std::uint64_t node) {
    const auto entry = index_.find(node);
    if (entry != index_.end() && !nodes_[entry->second].is_restless())
      found.push_back(entry->second);
    return false;
  };
  static_cast<void>(world_.overlap_any(region, {.accept = collect}));
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  for (const std::size_t i : found) refresh(nodes_[i], tick, dt);
}

template <int D>
void Mirror<D>::update_everything(std::uint64_t tick, double dt) {
  for (MirroredNode<D>& node : nodes_) {
    node.source().look_everywhere();
    refresh(node, tick, dt);
  }
}

template <int D>
const MirroredNode<D>* Mirror<D>::find(ObjectId node) const {
  const auto entry = index_.find(node);
  return entry != index_.end() ? &nodes_[entry->second] : nullptr;
}

template <int D>
void Mirror<D>::restore(const Nodes& saved, std::uint64_t tick) {
  const Nodes present = std::exchange(nodes_, saved);
  index_.clear();
  for (std::size_t i = 0; i < nodes_.size(); ++i) index_.emplace(nodes_[i].source().id, i);
  for (const MirroredNode<D>& node : present) {
    if (!index_.contains(node.source().id)) newcomers_.push_back(node.source().id);
  }
  for (const MirroredNode<D>& node : saved) {
    const auto spatial = object_of<gd::Spatial<D>>(node.source().id);
    if (world_of<D>(spatial) != godot_world_) {
      remove(node.source().id);
    } else if (node.source().motion == Motion::simulated) {
      // Godot's physics is not rolled back.
      if (index_.contains(node.source().id)) refresh(nodes_[index_[node.source().id]], tick, 0);
    } else if (spatial.get_transform() != node.local_transform()) {
      spatial.set_transform(node.local_transform());
    }
  }
}

template class Mirror<2>;
template class Mirror<3>;

}  // namespace surefoot::godot
