// Unpacks primitives of KHR_draco_mesh_compression.
#pragma once

#include <string_view>
#include <vector>

#include <surefoot/shape.hpp>

#include "input/bytes.hpp"

namespace surefoot::loaders::gltf {

struct DracoStream {
  std::string_view bytes;
  int position_id = -1;
  bool normalized = false;
  // The count by the glTF's accessors. A stream that claims far more is rejected before decoding.
  std::size_t corner_count = 0;
  std::vector<int> skin_ids = {};  // Attributes of four numbers: joints and weights.
};

// Every index is in range.
struct DracoMesh {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  std::vector<std::vector<float>> skin_values =
      {};  // For each of `skin_ids`, four for each vertex.
};

DracoMesh decode_draco(const DracoStream& stream, UnpackBudget& budget);

}  // namespace surefoot::loaders::gltf
