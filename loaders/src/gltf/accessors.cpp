#include "gltf/accessors.hpp"

#include <algorithm>
#include <cstring>

namespace surefoot::loaders::gltf {
namespace {

// 0 for a type that glTF does not have.
std::size_t size_of(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return 4;
    default:
      return 0;
  }
}

bool is_signed(int component_type) {
  return component_type == TINYGLTF_COMPONENT_TYPE_BYTE ||
         component_type == TINYGLTF_COMPONENT_TYPE_SHORT;
}

void check_index_type(int component_type) {
  if (size_of(component_type) == 0 || is_signed(component_type) ||
      component_type == TINYGLTF_COMPONENT_TYPE_FLOAT) {
    fail("indices must be unsigned integers, not of componentType {}", component_type);
  }
}

}  // namespace

const char* Accessor::element(std::size_t index) const {
  const auto found = std::lower_bound(sparse_indices.begin(), sparse_indices.end(), index);
  if (found != sparse_indices.end() && *found == index) {
    return sparse_values + (found - sparse_indices.begin()) * sparse_stride;
  }
  static constexpr char zeros[64] = {};
  return first == nullptr ? zeros : first + index * stride;
}

double Accessor::number(const char* element, std::size_t component) const {
  const std::size_t size = size_of(component_type);
  const std::uint32_t bits = little_endian(element + component * size, size);
  if (component_type == TINYGLTF_COMPONENT_TYPE_FLOAT) {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
  }
  const auto range = static_cast<double>(std::uint64_t{1} << (8 * size));
  if (!is_signed(component_type)) return normalized ? bits / (range - 1) : bits;
  const double value = bits < range / 2 ? bits : bits - range;
  return normalized ? std::max(value / (range / 2 - 1), -1.0) : value;
}

std::uint32_t Accessor::integer(std::size_t index) const {
  return little_endian(element(index), size_of(component_type));
}

Vec3 Accessor::vector(std::size_t index) const {
  const char* const at = element(index);
  return {number(at, 0), number(at, 1), number(at, 2)};
}

Rotation3 Accessor::quaternion(std::size_t index) const {
  const char* const at = element(index);
  return {number(at, 0), number(at, 1), number(at, 2), number(at, 3)};
}

Affine Accessor::matrix(std::size_t index) const {
  const char* const at = element(index);
  const auto column = [&](std::size_t i) {
    return Vec3{number(at, 4 * i), number(at, 4 * i + 1), number(at, 4 * i + 2)};
  };
  return {column(0), column(1), column(2), column(3)};
}

const Accessor& Accessors::get(int index, int type) {
  return with_context(fmt::format("accessors[{}]", index), [&]() -> const Accessor& {
    const tinygltf::Accessor& source = model_.accessors[index];
    if (source.type != type) {
      fail("its type must be {} here", type == TINYGLTF_TYPE_SCALAR ? "SCALAR"
                                       : type == TINYGLTF_TYPE_VEC3 ? "VEC3"
                                       : type == TINYGLTF_TYPE_MAT4 ? "MAT4"
                                                                    : "VEC4");
    }
    if (const auto done = opened_.find(index); done != opened_.end()) return done->second;
    if (type == TINYGLTF_TYPE_SCALAR) check_index_type(source.componentType);
    return opened_.emplace(index, open(source)).first->second;
  });
}

const char* Accessors::locate(int view, std::size_t offset, std::size_t count, std::size_t stride,
                              std::size_t element_size) {
  const std::uint64_t size = count == 0 ? 0 : std::uint64_t{count - 1} * stride + element_size;
  return slice(buffers_.view(view), offset, size, fmt::format("bufferViews[{}]", view)).data();
}

Accessor Accessors::open(const tinygltf::Accessor& source) {
  const std::size_t element_size =
      size_of(source.componentType) * tinygltf::GetNumComponentsInType(source.type);
  if (element_size == 0) fail("glTF has no componentType {}", source.componentType);
  Accessor accessor = {source.count, source.componentType, source.normalized};
  if (source.bufferView >= 0) {
    const std::size_t stride = model_.bufferViews[source.bufferView].byteStride;
    accessor.stride = stride == 0 ? element_size : stride;
    if (accessor.stride < element_size) {
      fail("its elements of {} bytes overlap at a byteStride of {}", element_size, stride);
    }
    accessor.first =
        locate(source.bufferView, source.byteOffset, source.count, accessor.stride, element_size);
  } else if (source.sparse.isSparse) {
    buffers_.budget().spend(std::uint64_t{source.count} * element_size);
  } else {
    // The specification makes this all zeros, but in practice it means an unsupported compression.
    fail("has no data: neither \"bufferView\" nor \"sparse\"");
  }
  if (source.sparse.isSparse)
    with_context("sparse", [&] { open_sparse(source, element_size, accessor); });
  return accessor;
}

void Accessors::open_sparse(const tinygltf::Accessor& source, std::size_t element_size,
                            Accessor& accessor) {
  const int index_type = source.sparse.indices.componentType;
  const std::size_t count = source.sparse.count;
  check_index_type(index_type);
  const std::size_t index_size = size_of(index_type);
  const char* const indices =
      locate(source.sparse.indices.bufferView, source.sparse.indices.byteOffset, count, index_size,
             index_size);
  accessor.sparse_stride = element_size;
  accessor.sparse_values = locate(source.sparse.values.bufferView, source.sparse.values.byteOffset,
                                  count, element_size, element_size);
  buffers_.budget().spend(std::uint64_t{count} * sizeof(std::uint32_t));
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t index = little_endian(indices + i * index_size, index_size);
    if (index >= source.count || (i > 0 && index <= accessor.sparse_indices.back())) {
      fail("index {} is {}; they must rise and stay below {}", i, index, source.count);
    }
    accessor.sparse_indices.push_back(index);
  }
}

}  // namespace surefoot::loaders::gltf
