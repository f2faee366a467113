#include "gltf/deformation.hpp"

namespace surefoot::loaders::gltf {

void Deformation::check_count(const Accessor& accessor, const char* what) const {
  if (accessor.count < vertex_count_) {
    fail("there are {} vertices, but {} for {}", vertex_count_, what, accessor.count);
  }
}

void Deformation::add_target(const Accessor& offsets, double weight) {
  check_count(offsets, "a morph target");
  targets_.emplace_back(&offsets, weight);
}

void Deformation::add_influences(const Accessor& joints, const Accessor& weights) {
  check_count(joints, "joints");
  check_count(weights, "weights");
  influences_.emplace_back(joints, weights);
}

// Linear blend skinning. The weights should sum to 1, but quantized ones may not.
Vec3 Deformation::apply(Vec3 position, std::size_t vertex) const {
  for (const auto& [offsets, weight] : targets_) position += offsets->vector(vertex) * weight;
  Vec3 blended;
  double total = 0;
  for (const auto& [joints, weights] : influences_) {
    for (std::size_t i = 0; i < 4; ++i) {
      const double weight = weights.component(vertex, i), joint = joints.component(vertex, i);
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<double>(joints_.size()))) {
        fail("vertex {} follows joint {}, but the skin has {}", vertex, joint, joints_.size());
      }
      blended += joints_[static_cast<std::size_t>(joint)].point(position) * weight;
      total += weight;
    }
  }
  return total == 0 ? position : blended / total;
}

}  // namespace surefoot::loaders::gltf
