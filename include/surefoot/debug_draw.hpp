/// Shows what a world collides with, through any renderer.
#pragma once

#include <cstdint>
#include <optional>

#include <surefoot/callback.hpp>
#include <surefoot/hit.hpp>

namespace surefoot {

/// What a line or a triangle belongs to.
enum class DrawKind : std::uint8_t { body, trigger, character, tree };

/// Comes with each line and triangle.
struct DrawStyle {
  DrawKind kind = DrawKind::body;
  /// A fitting colour, as 0xRRGGBBAA.
  std::uint32_t color = 0;
  /// For a BVH, the body whose mesh it belongs to, or null if it is the world's.
  BodyId body = {};
};

/// A renderer, and what to draw with it. Either function may be left empty. Neither may change the
/// world.
template <int D>
struct DebugDraw {
  /// Gets the outlines.
  Callback<void(Vec<D> a, Vec<D> b, const DrawStyle& style)> line = {};
  /// Gets the surfaces of 3D shapes, counter-clockwise from outside, and the insides of convex 2D
  /// shapes.
  Callback<void(Vec<D> a, Vec<D> b, Vec<D> c, const DrawStyle& style)> triangle = {};

  bool bodies = true;
  bool triggers = true;
  bool characters = true;
  /// The boxes of the BVHs that find bodies, and the leaves of each mesh's own BVH.
  bool tree = false;
  /// Only what is in one of these layers. With all bits set, also what is in none.
  std::uint32_t mask = ~0U;
  /// If set, only the solids, triangles and edges whose bounds reach into it.
  std::optional<Box<D>> region = {};
};

using DebugDraw2 = DebugDraw<2>;
using DebugDraw3 = DebugDraw<3>;

}  // namespace surefoot
