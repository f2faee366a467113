/// Meshes straight from a renderer's vertex and index buffers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <surefoot/shape.hpp>

namespace surefoot {

/// Where the x, y and z of each vertex lie, as floats or doubles: `{&v[0].x, count, sizeof v[0]}`.
struct PositionBuffer {
  PositionBuffer() noexcept = default;
  PositionBuffer(const float* x, std::size_t vertices, std::size_t bytes_apart = 3 * sizeof(float))
      : first(x), count(vertices), stride(bytes_apart) {}
  PositionBuffer(const double* x, std::size_t vertices,
                 std::size_t bytes_apart = 3 * sizeof(double))
      : first(x), count(vertices), stride(bytes_apart), doubles(true) {}

  /// The first vertex's x, at any alignment.
  const void* first = nullptr;
  /// How many vertices there are.
  std::size_t count = 0;
  /// Bytes from one vertex to the next: at least its three numbers.
  std::size_t stride = 0;
  /// Whether the numbers are doubles rather than floats.
  bool doubles = false;
};

/// Three vertex numbers for each triangle, of any integer type of up to 32 bits: `{data, count}`.
struct IndexBuffer {
  IndexBuffer() noexcept = default;
  template <class Index>
    requires(std::is_integral_v<Index> && sizeof(Index) <= 4)
  IndexBuffer(const Index* data, std::size_t indices)
      : first(data), count(indices), size(sizeof(Index)) {}

  /// The first number, at any alignment.
  const void* first = nullptr;
  /// How many numbers there are: three times the triangles.
  std::size_t count = 0;
  /// Bytes of each: 1, 2 or 4. They are read as unsigned.
  std::size_t size = 4;
};

/// As `MeshDef`. The data is copied.
struct MeshBuffers {
  PositionBuffer positions = {};
  /// If there are none, each three vertices in a row are a triangle.
  IndexBuffer indices = {};
  /// A number of your choice for each triangle, which hits report. Empty means 0 for all.
  std::span<const std::uint32_t> materials = {};
  /// Solid from the front only, so that things pass through from behind.
  bool one_sided = false;
};

/// Builds the mesh that `make_mesh` would.
Result<Shape3> make_mesh_from_buffers(const MeshBuffers& mesh);

}  // namespace surefoot
