// Builds the meshes, hulls and implicit shapes of placed nodes into the level.
#pragma once

#include <functional>

#include "gltf/meshes.hpp"
#include "gltf/placed_node.hpp"
#include "gltf/plan.hpp"
#include "gltf/transforms.hpp"

namespace surefoot::loaders::gltf {

// How much was added.
struct Amount {
  std::uint64_t triangles = 0, solids = 0;
};

class NodeGeometry {
 public:
  NodeGeometry(const tinygltf::Model& model, const ScenePlan& plan, Buffers& buffers,
               LevelBuilder& level)
      : model_(model),
        plan_(plan),
        level_(level),
        accessors_(model, buffers),
        skins_(model, accessors_),
        reader_(model, buffers, accessors_, level) {}

  // Adds the node's own mesh to its part: as triangles, or each instance as a convex solid.
  Amount add_mesh(const PlacedNode& placed, HintEffect form);
  // Adds a collider's or a trigger's geometry to `part`.
  Amount add(const PlacedNode& placed, const Geometry& geometry, std::size_t part);

  // Of the node's own mesh, in the file's coordinates.
  Box3 bounds(const PlacedNode& placed);

 private:
  // Gets a mesh, and the transform from its coordinates to the file's.
  using MeshVisitor = std::function<void(const LevelMesh&, const Affine&)>;

  const LevelMesh& read(int mesh, int node);
  bool is_skinned(int node) const;
  void visit_instances(int node, const Affine& placement, Totals& totals, const MeshVisitor& visit);
  void visit_meshes(const Geometry& geometry, const Affine& placement, const MeshVisitor& visit);
  Amount add_plane(const PlacedNode& placed, Vec3 size, std::size_t part);
  Amount add_implicit(const PlacedNode& placed, const Geometry& geometry, std::size_t part);

  const tinygltf::Model& model_;
  const ScenePlan& plan_;
  LevelBuilder& level_;
  Accessors accessors_;
  Skins skins_;
  MeshReader reader_;
  std::map<std::pair<int, int>, LevelMesh> meshes_;  // By mesh, and by the node that deforms it.
  Totals built_, measured_;
};

}  // namespace surefoot::loaders::gltf
