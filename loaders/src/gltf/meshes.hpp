// Turns a glTF mesh's primitives into triangles.
#pragma once

#include "gltf/deformation.hpp"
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

  // With only the vertices in use, and with no `objects`. It is in the mesh's own coordinates, or
  // with a skin in the file's.
  LevelMesh read(int index, const MeshPose& pose);

 private:
  Deformation morph(const tinygltf::Primitive& primitive, const MeshPose& pose,
                    std::size_t vertices);
  void add_uncompressed(const tinygltf::Primitive& primitive, const MeshPose& pose,
                        LevelMesh& mesh);
  void add_draco(const tinygltf::Primitive& primitive, const tinygltf::Value& draco,
                 const MeshPose& pose, LevelMesh& mesh);

  const tinygltf::Model& model_;
  Buffers& buffers_;
  Accessors& accessors_;
  LevelBuilder& level_;
  VertexRemapper remapper_;
  Budget deformed_{max_vertex_deformations, "morph and skin values"};
};

}  // namespace surefoot::loaders::gltf
