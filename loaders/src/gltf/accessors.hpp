// Typed reading of a glTF's binary data, in place.
#pragma once

#include <surefoot/math.hpp>

#include "gltf/buffers.hpp"
#include "mesh/affine.hpp"

namespace surefoot::loaders::gltf {

// Evenly spaced elements of up to 16 numbers, some of which sparse values may replace.
struct Accessor {
  std::size_t count = 0;
  int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT;
  bool normalized = false;
  const char* first = nullptr;  // Null means all zeros.
  std::size_t stride = 0;

  std::vector<std::uint32_t> sparse_indices = {};  // In ascending order.
  const char* sparse_values = nullptr;
  std::size_t sparse_stride = 0;

  // Each needs `index < count`, and an accessor of that type.
  std::uint32_t integer(std::size_t index) const;
  Vec3 vector(std::size_t index) const;
  Rotation3 quaternion(std::size_t index) const;
  Affine matrix(std::size_t index) const;
  double component(std::size_t index, std::size_t which) const {
    return number(element(index), which);
  }

 private:
  const char* element(std::size_t index) const;
  double number(const char* element, std::size_t component) const;
};

// Checks each accessor against its data, once.
class Accessors {
 public:
  Accessors(const tinygltf::Model& model, Buffers& buffers) : model_(model), buffers_(buffers) {}

  // `type` is TINYGLTF_TYPE_VEC3, _VEC4, _MAT4, or _SCALAR for indices.
  const Accessor& get(int index, int type);

 private:
  Accessor open(const tinygltf::Accessor& source);
  void open_sparse(const tinygltf::Accessor& source, std::size_t element_size, Accessor& accessor);
  const char* locate(int view, std::size_t offset, std::size_t count, std::size_t stride,
                     std::size_t element_size);

  const tinygltf::Model& model_;
  Buffers& buffers_;
  std::map<int, Accessor> opened_;
};

}  // namespace surefoot::loaders::gltf
