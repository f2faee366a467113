// Sizes up a scene before any of it is built. A node may have several parents, so a small file
// can describe more than any memory holds.
#pragma once

#include "gltf/document.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::gltf {

// What a node comes to with all below it, less what is skipped. Doubles cannot wrap round.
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
  Fate fate = Fate::keep;
  std::size_t copies = 1;  // Of its mesh.
  Totals totals;
  std::vector<int> children;  // Without the skipped ones, as are the roots.
};

struct ScenePlan {
  std::vector<int> roots;
  std::vector<NodePlan> nodes;
};

// Refuses cycles, and scenes past the limits.
ScenePlan plan_scene(const tinygltf::Model& model, LevelBuilder& level);

// The accessor of "TRANSLATION", "ROTATION" or "SCALE" for the copies of a node's mesh, or -1.
int instance_accessor(const tinygltf::Node& node, const char* attribute);

}  // namespace surefoot::loaders::gltf
