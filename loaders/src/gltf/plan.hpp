// Measures a scene before any of it is built. A node may have several parents, so a small file
// can describe more than any memory holds.
#pragma once

#include "gltf/document.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::gltf {

// The size of a node's subtree, without skipped nodes. These are doubles so that they cannot wrap.
struct Totals {
  double nodes = 0;
  double triangles = 0;
  double vertices = 0;
  double name_bytes = 0;

  Totals& operator+=(const Totals& more);
  void check_limits() const;
};

struct NodePlan {
  std::string_view name;  // Its own, or else its mesh's.
  FilterAction action = FilterAction::keep;
  std::size_t instances = 1;  // Of its mesh.
  double own_triangles = 0;
  double all_triangles = 0;  // In its subtree, with those of skipped nodes.
  Totals totals;
  std::vector<int> children;  // Without the skipped ones, as are the roots.
};

struct ScenePlan {
  std::vector<int> roots;
  std::vector<NodePlan> nodes;
};

// Fails on cycles, and on scenes past the limits. Tells `level` what is skipped or in other scenes.
ScenePlan plan_scene(const Document& document, LevelBuilder& level);

// The accessor of "TRANSLATION", "ROTATION" or "SCALE" for the instances of a node's mesh, or -1.
int instance_accessor(const tinygltf::Node& node, const char* attribute);

}  // namespace surefoot::loaders::gltf
