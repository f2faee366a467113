// Reads the colliders and triggers of KHR_physics_rigid_bodies with KHR_implicit_shapes, and of
// OMI_physics_body with OMI_physics_shape.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/json.hpp"

namespace surefoot::loaders::gltf {

inline constexpr const char* khr_bodies = "KHR_physics_rigid_bodies";
inline constexpr const char* khr_shapes = "KHR_implicit_shapes";
inline constexpr const char* omi_bodies = "OMI_physics_body";
inline constexpr const char* omi_shapes = "OMI_physics_shape";

// The shape of a collider or a trigger, about its node's origin. Round shapes stand along Y.
struct Geometry {
  enum class Kind : std::uint8_t { box, sphere, capsule, cylinder, plane, mesh, node };

  Kind kind = Kind::box;
  Vec3 size = {1, 1, 1};  // Of a box or a plane. 0 on a plane's X or Z means that it has no end.
  double height = 0;      // Between the centres of the two ends.
  double bottom_radius = 0, top_radius = 0;
  int index = -1;  // Of the mesh, or of the node whose subtree has the meshes.
  bool is_hull = false;
};

struct NodePhysics {
  const char* extension = khr_bodies;
  std::optional<Geometry> collider = {}, trigger = {};
  std::vector<int> trigger_nodes = {};  // The descendants that make up a compound trigger.
  bool moves = false;
};

struct Physics {
  std::map<int, NodePhysics> nodes;
  std::vector<std::string> warnings;
};

// `root` has passed the schema. What cannot be read is an error if the file requires its extension,
// and otherwise a warning.
Physics read_physics(const io::JsonValue& root);

}  // namespace surefoot::loaders::gltf
