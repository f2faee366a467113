// The transforms of nodes, and of the joints of skins.
#pragma once

#include "gltf/accessors.hpp"
#include "mesh/affine.hpp"

namespace surefoot::loaders::gltf {

Affine local_transform(const tinygltf::Node& node);

class Skins {
 public:
  Skins(const tinygltf::Model& model, Accessors& accessors)
      : model_(model), accessors_(accessors) {}

  // For each joint, from a mesh's coordinates to the file's. The nodes must have no cycle.
  const std::vector<Affine>& joints(int skin);

 private:
  const Affine& global_transform(int node);

  const tinygltf::Model& model_;
  Accessors& accessors_;
  std::vector<int> parents_;
  std::map<int, Affine> globals_;
  std::map<int, std::vector<Affine>> joints_;
};

}  // namespace surefoot::loaders::gltf
