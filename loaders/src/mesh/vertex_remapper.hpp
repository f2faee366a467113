// Gives a mesh only those of a file's vertices that its triangles use.
#pragma once

#include <span>
#include <vector>

#include <surefoot/level3.hpp>

namespace surefoot::loaders {

// Reuse an instance: small meshes that share a long vertex list then cost only their own size.
class VertexRemapper {
 public:
  // The triangles from `first` on hold the file's indices. Appends `vertex_at(index)` to the
  // mesh once for each of those, and renumbers them.
  template <class VertexAt>
  void remap(LevelMesh& mesh, std::size_t first, VertexAt vertex_at) {
    for (TriangleIndices& triangle : std::span(mesh.triangles).subspan(first)) {
      for (std::uint32_t& index : triangle) {
        if (index >= renumbered_.size()) renumbered_.resize(std::size_t{index} + 1, unused);
        if (renumbered_[index] == unused) {
          renumbered_[index] = static_cast<std::uint32_t>(mesh.vertices.size() + used_.size());
          used_.push_back(index);
        }
        index = renumbered_[index];
      }
    }
    if (mesh.vertices.empty()) mesh.vertices.reserve(used_.size());
    for (const std::uint32_t index : used_) {
      mesh.vertices.push_back(vertex_at(index));
      renumbered_[index] = unused;
    }
    used_.clear();
  }

 private:
  static constexpr std::uint32_t unused = 0xffffffff;

  std::vector<std::uint32_t> renumbered_;
  std::vector<std::uint32_t> used_;
};

}  // namespace surefoot::loaders
