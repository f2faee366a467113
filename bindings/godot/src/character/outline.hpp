// Fits one of the core's character shapes to a node's collision shapes.
#pragma once

#include <string>

#include <surefoot/character.hpp>

#include "mirror/source.hpp"

namespace surefoot::godot {

template <int D>
using ShapeKind = decltype(CharacterDef<D>::shape);

template <int D>
struct Outline {
  ShapeKind<D> kind = {};
  Vec<D> size = {};          // The height is along Y.
  Vec<D> center = {};        // In the node's coordinates.
  ObjectId owner = 0;        // The CollisionShape, if there is one.
  bool is_solid = true;      // False if all of the node's shapes are disabled.
  std::string warning = {};  // Why the outline is not the node's true shape, if it is not.
};

// Gives Godot the shape of a character that has no collision shape, so that its areas and rays
// find the character. Takes that shape away again once the node has its own.
template <int D>
class DefaultShape {
 public:
  void update(gd::CollisionObject<D> node, const CharacterDef<D>& settings);
  bool is_used() const { return owner_.has_value(); }

 private:
  std::optional<std::int64_t> owner_;
  Outline<D> shown_;
};

template <int D>
Outline<D> default_outline(const CharacterDef<D>& settings, Vec<D> scale);

// `scale` is the node's, and `height_axis` the node's axis that is nearest to upright.
template <int D>
Outline<D> read_outline(gd::CollisionObject<D> node, Vec<D> scale, int height_axis,
                        Resources<D>& resources);

template <int D>
void set_outline(CharacterDef<D>& def, const Outline<D>& outline);

}  // namespace surefoot::godot
