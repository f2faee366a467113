// What a CharacterBody's own properties mean for the core's character.
#pragma once

#include "character/outline.hpp"

namespace surefoot::godot {

// Who integrates the character's velocity.
enum class Driver : std::uint8_t {
  script,    // The game, which calls `move_and_slide`.
  surefoot,  // The core, from the input and the feel.
};

// Read before each move, since Godot does not say when one of them changes.
template <int D>
struct NodeSettings {
  std::uint64_t shapes = 0;  // Changes with the node's collision shapes.
  std::uint32_t layers = 0, mask = 0;
  Vec<D> up = {}, scale = {};
  int height_axis = 1;
  double floor_max_angle = 0;
  bool is_floating = false, constant_speed = false;
  Driver driver = Driver::script;

  bool operator==(const NodeSettings&) const = default;
};

// It leaves `shapes` and `driver` as in `last`, and the scale too if that differs only by rounding.
template <int D>
NodeSettings<D> read_node_settings(gd::CharacterBody<D> node, const Affine<D>& transform,
                                   const NodeSettings<D>& last);

// What the inspector starts with: the core's defaults, in 2D for tiles of 16 pixels.
template <int D>
CharacterDef<D> default_settings();

// Joins the inspector's settings, the node's, and its shape.
template <int D>
CharacterDef<D> combined(CharacterDef<D> def, const NodeSettings<D>& node,
                         const Outline<D>& outline);

}  // namespace surefoot::godot
