// Moves a primitive's vertices by its morph targets, and then by its skin.
#pragma once

#include <span>

#include "gltf/accessors.hpp"

namespace surefoot::loaders::gltf {

// The names of a vertex's joints and of their weights, four to a set.
inline constexpr const char* skin_attributes[][2] = {{"JOINTS_0", "WEIGHTS_0"},
                                                     {"JOINTS_1", "WEIGHTS_1"},
                                                     {"JOINTS_2", "WEIGHTS_2"},
                                                     {"JOINTS_3", "WEIGHTS_3"}};

// How a node shows its mesh.
struct MeshPose {
  std::span<const double> morph_weights = {};
  std::span<const Affine> joints = {};  // Empty without a skin.
};

class Deformation {
 public:
  Deformation(const MeshPose& pose, std::size_t vertex_count)
      : joints_(pose.joints), vertex_count_(vertex_count) {}

  // Each fails if an accessor has fewer elements than there are vertices.
  void add_target(const Accessor& offsets, double weight);
  void add_influences(const Accessor& joints, const Accessor& weights);

  // The accessors that `apply` reads for each vertex.
  std::size_t cost() const { return targets_.size() + 2 * influences_.size(); }
  Vec3 apply(Vec3 position, std::size_t vertex) const;

 private:
  void check_count(const Accessor& accessor, const char* what) const;

  std::span<const Affine> joints_;
  std::size_t vertex_count_;
  std::vector<std::pair<const Accessor*, double>> targets_;
  std::vector<std::pair<Accessor, Accessor>> influences_;
};

}  // namespace surefoot::loaders::gltf
