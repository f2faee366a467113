#include <surefoot/mesh_buffers.hpp>

#include <cstring>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "base/memory.hpp"

namespace surefoot {
namespace {

template <class Number>
Number number_in(const void* buffer, std::size_t offset) {
  Number number = 0;
  std::memcpy(&number, static_cast<const unsigned char*>(buffer) + offset, sizeof number);
  return number;
}

template <class Number>
Vec3 vertex_in(const PositionBuffer& positions, std::size_t vertex) {
  const auto along = [&](std::size_t axis) {
    return number_in<Number>(positions.first, vertex * positions.stride + axis * sizeof(Number));
  };
  return {along(0), along(1), along(2)};
}

std::uint32_t index_in(const IndexBuffer& indices, std::size_t place) {
  if (indices.count == 0) return static_cast<std::uint32_t>(place);
  if (indices.size == 1) return number_in<std::uint8_t>(indices.first, place);
  if (indices.size == 2) return number_in<std::uint16_t>(indices.first, 2 * place);
  return number_in<std::uint32_t>(indices.first, 4 * place);
}

Error check_buffers(const PositionBuffer& positions, const IndexBuffer& indices) {
  using detail::invalid;
  if (positions.count > max_mesh_triangles || indices.count / 3 > max_mesh_triangles) {
    return {ErrorCode::too_large, "a mesh may have at most 100 million triangles and vertices"};
  }
  if ((positions.count != 0 && positions.first == nullptr) ||
      (indices.count != 0 && indices.first == nullptr)) {
    return invalid("a buffer that is not empty is null");
  }
  if (positions.count != 0 &&
      positions.stride < 3 * (positions.doubles ? sizeof(double) : sizeof(float))) {
    return invalid("a stride is in bytes, and must hold a vertex's three numbers");
  }
  if (indices.count != 0 && indices.size != 1 && indices.size != 2 && indices.size != 4) {
    return invalid("an index must have 1, 2 or 4 bytes");
  }
  if ((indices.count != 0 ? indices.count : positions.count) % 3 != 0) {
    return invalid("the indices, or without them the vertices, must come in threes");
  }
  return {};
}

}  // namespace

Result<Shape3> make_mesh_from_buffers(const MeshBuffers& mesh) {
  const detail::DefaultFloatEnv float_env;
  const auto& [positions, indices, materials, one_sided] = mesh;
  if (const Error error = check_buffers(positions, indices)) return error;
  detail::Array<Vec3> vertices(positions.count);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] =
        positions.doubles ? vertex_in<double>(positions, i) : vertex_in<float>(positions, i);
  }
  detail::Array<TriangleIndices> triangles((indices.count != 0 ? indices.count : positions.count) /
                                           3);
  for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
    triangles[i / 3][i % 3] = index_in(indices, i);
  return make_mesh({vertices, triangles, materials, one_sided});
}

}  // namespace surefoot
