// Turns a glTF mesh's primitives into triangles.
#pragma once

#include "gltf/accessors.hpp"
#include "mesh/level_builder.hpp"
#include "mesh/vertex_remapper.hpp"

namespace surefoot::loaders::gltf {

struct MeshSize {
  std::uint64_t triangles = 0;
  std::uint64_t vertices = 0;  // At most.
};

// Computed from the accessors' counts, without reading any data.
MeshSize claimed_size(const tinygltf::Model& model, const tinygltf::Mesh& mesh);

class MeshReader {
 public:
  MeshReader(const tinygltf::Model& model, Buffers& buffers, Accessors& accessors,
             LevelBuilder& level)
      : model_(model), buffers_(buffers), accessors_(accessors), level_(level) {}

  // In the mesh's own coordinates, with only the vertices in use, and with no `objects`.
  LevelMesh read(int index);

 private:
  void add_uncompressed(const tinygltf::Primitive& primitive, LevelMesh& mesh);
  void add_draco(const tinygltf::Primitive& primitive, const tinygltf::Value& draco,
                 LevelMesh& mesh);

  const tinygltf::Model& model_;
  Buffers& buffers_;
  Accessors& accessors_;
  LevelBuilder& level_;
  VertexRemapper remapper_;
};

}  // namespace surefoot::loaders::gltf
