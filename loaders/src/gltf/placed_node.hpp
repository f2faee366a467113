// A node at one of its places in the scene.
#pragma once

#include "gltf/name_hints.hpp"
#include "gltf/physics.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::gltf {

// These are listed depth first, so a node's subtree follows it.
struct PlacedNode {
  static constexpr std::size_t none = ~std::size_t{0};

  int node = -1;
  std::size_t parent = none;
  Affine placement = {};
  std::string_view name = {};  // Its own, or else its nearest named ancestor's.
  std::size_t part = LevelBuilder::no_part;
  std::size_t trigger = none;  // The level's trigger that this node or an ancestor started.
  const NodePhysics* physics = nullptr;
  const NameHint* hint = nullptr;
  std::string_view hinted_name = {};  // The name that has the hint.
  bool has_triangles = false;         // In its own mesh.
  // Each of these holds if it does for an ancestor.
  bool moves = false;
  bool is_in_body = false;     // It has physics, or stands beside a node that has.
  bool is_in_trigger = false;  // Its mesh only shows a trigger.

  bool is_art() const { return has_triangles && hint == nullptr; }
  bool is_proxy() const { return has_triangles && hint != nullptr && hint->is_proxy; }
};

}  // namespace surefoot::loaders::gltf
