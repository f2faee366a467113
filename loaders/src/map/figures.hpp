// Makes shapes of what people draw, however it is stretched, sheared or tangled.
#pragma once

#include <optional>
#include <vector>

#include <surefoot/map_contents.hpp>

#include "input/limits.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders {

// An object's geometry in a form that any affine map keeps: map the outline.
struct Figure {
  ObjectKind kind = ObjectKind::polygon;
  // As `MapObject::outline`; never empty.
  std::vector<Vec2> outline;
  // As drawn, which gives a capsule's proportions.
  Vec2 size = {};
  bool one_way = false;
};

// Use one for a whole map: it bounds the work of all shapes together.
class ShapeMaker {
 public:
  // All that the figure covers.
  Shape2 area(const Figure& figure);
  // What of it blocks: nothing of a point, and of a one-way figure the edges that face up.
  std::optional<Shape2> obstacle(const Figure& figure);
  // At least one shape as one.
  Shape2 joined(std::span<const Shape2> parts);
  // Counts a use of so many corners toward the limit.
  void spend(std::size_t corners) { corners_.spend(std::max<std::size_t>(corners, 4)); }

  // Whether some polygon was too tangled to fill, so that only its outline blocks.
  bool left_hollow() const { return left_hollow_; }

 private:
  Shape2 polygon(std::span<const Vec2> corners);

  Allowance corners_{max_map_corners, "corners of shapes"};
  std::int64_t filling_steps_ = 50'000'000;
  bool left_hollow_ = false;
};

// Whether the outline is a box along the axes.
bool is_upright_box(std::span<const Vec2> outline);

// Trapezoids that cover what Tiled fills of a polygon that crosses itself: every point from which a
// ray meets an odd number of edges. Nothing if the steps run out.
std::optional<std::vector<std::array<Vec2, 4>>> fill_even_odd(std::span<const Vec2> corners,
                                                              std::int64_t& steps);

}  // namespace surefoot::loaders
