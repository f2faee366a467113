// Triangles as a graphics card wants them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include <surefoot/level3.hpp>

namespace surefoot::app::explore {

struct Vertex {
  /// From its patch's origin.
  std::array<float, 3> position;
  /// The normal to shade by, and the Y of the triangle's own, times 32767.
  std::array<std::int16_t, 4> normal;
  std::array<std::uint8_t, 3> color;
  /// Bit i is set if the triangle's edge opposite corner i is a crease or a border.
  std::uint8_t creases;
};

/// Triangles that lie together, three vertices each. Having its own origin keeps floats exact
/// enough anywhere, and lets what is out of sight be skipped.
struct Patch {
  Vec3 origin;
  double radius = 0;
  std::vector<Vertex> vertices;
};

using RenderMesh = std::vector<Patch>;

/// A level shows the facets that it collides with. A ball is round, however it is drawn.
enum class Facets : std::uint8_t { shown, rounded };

/// `color_of` gives a triangle's colour as 0xRRGGBB.
RenderMesh make_render_mesh(const LevelMesh& mesh, Facets facets,
                            const std::function<std::uint32_t(std::size_t triangle)>& color_of);

/// Adds the triangles that a shape is drawn with, as the object and material `number`.
void add_drawing(LevelMesh& mesh, const Shape3& shape, std::uint32_t number);

/// A shape in one colour.
RenderMesh make_render_mesh(const Shape3& shape, std::uint32_t color);

}  // namespace surefoot::app::explore
