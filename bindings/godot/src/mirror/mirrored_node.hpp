// One node's collision as bodies of the core, kept in step with the node.
#pragma once

#include <surefoot/world.hpp>

#include "mirror/source.hpp"

namespace surefoot::godot {

// What an update of the mirror works with.
template <int D>
struct Update {
  World<D>& world;
  Resources<D>& resources;
  std::uint64_t tick;
  double dt;  // With 0, what has moved is teleported.
};

// A value: a snapshot keeps a copy.
template <int D>
class MirroredNode {
 public:
  explicit MirroredNode(std::shared_ptr<Source<D>> source) : source_(std::move(source)) {}

  // Moves and rebuilds the bodies as the node has changed. Returns whether it has.
  bool refresh(const Update<D>& update);
  void remove(World<D>& world);
  // Takes the bodies out of all layers, or puts them back.
  void set_solid(World<D>& world, bool is_solid) const;

  Source<D>& source() const { return *source_; }
  Affine<D> transform() const { return affine_of(transform_); }
  // Relative to the node's parent, at the last `refresh`.
  const Transform<D>& local_transform() const { return local_transform_; }
  // Whether it is likely to change, and is therefore refreshed in every tick.
  bool is_restless() const { return is_restless_ || source_->is_large(); }
  std::int64_t shape_index(BodyId body) const;

  // Both are zero unless the node glided in `tick`.
  Vec<D> velocity_at(Vec<D> point, std::uint64_t tick) const;
  Vec3 angular_velocity(std::uint64_t tick) const;

 private:
  struct Part {
    std::uint64_t key, fingerprint;
    BodyId body;  // Null if its shape could not be built.
    std::uint32_t layers;
    std::int64_t shape_index;
    Vec<D> conveyor;
  };

  // Returns whether the shapes must be built again.
  bool follow(const Update<D>& update, gd::Spatial<D> node, const Transform<D>& transform);
  void rebuild(const Update<D>& update, bool is_stretched);
  void build_body(World<D>& world, const Piece<D>& piece, Part& part) const;

  std::shared_ptr<Source<D>> source_;
  std::shared_ptr<const std::vector<Part>> parts_ = std::make_shared<std::vector<Part>>();
  std::optional<std::uint64_t> signature_;  // Empty until the first `refresh`.
  std::optional<Split<D>> place_;           // Empty while the node has no volume.
  Transform<D> transform_ = {}, previous_transform_ = {}, local_transform_ = {};
  std::optional<std::uint64_t> moved_tick_;
  double glide_time_ = 0;  // Of its last move, or 0 if that was a teleport.
  bool is_restless_ = false;
};

}  // namespace surefoot::godot
