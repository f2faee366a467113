// Meshes in the form that the renderer uploads.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include <surefoot/level3.hpp>

namespace surefoot::app::explore {

struct Vertex {
  /// Relative to the patch's origin.
  std::array<float, 3> position;
  /// The shading normal, then the Y of the face normal, each times 32767.
  std::array<std::int16_t, 4> normal;
  std::array<std::uint8_t, 3> color;
  /// Bit i is set if the triangle's edge opposite corner i is a crease or a border.
  std::uint8_t creases;
};

/// Nearby triangles, three vertices each. A local origin keeps floats precise anywhere, and the
/// bounding sphere allows frustum culling.
struct Patch {
  Vec3 origin;
  double radius = 0;
  std::vector<Vertex> vertices;
};

using RenderMesh = std::vector<Patch>;

/// Flat or smooth shading. A level shows the facets that it collides with, and round shapes look
/// round.
enum class Shading : std::uint8_t { flat, smooth };

/// `color_of` gives a triangle's colour as 0xRRGGBB.
RenderMesh make_render_mesh(const LevelMesh& mesh, Shading shading,
                            const std::function<std::uint32_t(std::size_t triangle)>& color_of);

/// Appends a shape's debug-draw triangles, as the object and material `number`.
void add_drawing(LevelMesh& mesh, const Shape3& shape, std::uint32_t number);

/// A shape in one colour.
RenderMesh make_render_mesh(const Shape3& shape, std::uint32_t color);

}  // namespace surefoot::app::explore
