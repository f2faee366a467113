// Each kind of node that has collision is read by a `Source`.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <engine_classes.hpp>

#include "mirror/hasher.hpp"
#include "mirror/resources.hpp"

namespace surefoot::godot {

// A part of a node's collision that becomes one body of the core.
template <int D>
struct Piece {
  std::uint64_t key = 0;          // Tells it from the node's other pieces, also after changes.
  std::uint64_t fingerprint = 0;  // Changes with its shape.
  std::uint32_t layers = 0;
  std::int64_t shape_index = 0;  // As Godot reports it in a collision.
  Vec<D> conveyor = {};          // The surface's velocity, in the world's axes.
  // Makes its shape in the node's coordinates, after the node's scale and skew.
  std::function<Result<Shape<D>>(const Affine<D>& stretch)> build = {};
};

enum class Motion : std::uint8_t {
  still,      // Meant to stay where it is, though a game may move it.
  animated,   // Moved by the game.
  simulated,  // Moved by Godot's physics, which also stops it at a character.
};

template <int D>
class Source {
 public:
  Source(Handle node, Motion node_motion) : id(node.id()), motion(node_motion) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  // Changes when `read` would give something else. It is called in each tick, so it is quick.
  virtual std::uint64_t signature(Resources<D>& resources) = 0;
  virtual std::vector<Piece<D>> read(Resources<D>& resources) = 0;

  // Whether `signature` may be late to notice a change, unless it is told where to look.
  virtual bool is_large() const { return false; }
  // `region` is in the node's coordinates.
  virtual void look_at(const Box<D>& /*region*/) {}
  virtual void look_everywhere() {}

  const ObjectId id;
  const Motion motion;
};

// Each is null for a node of another kind.
template <int D>
std::shared_ptr<Source<D>> physics_body_source(Handle node);
std::shared_ptr<Source<3>> csg_source(Handle node);
std::shared_ptr<Source<3>> grid_map_source(Handle node);
std::shared_ptr<Source<2>> tile_map_source(Handle node);

}  // namespace surefoot::godot
