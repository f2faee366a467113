// Builds collision shapes from map objects, which may be scaled, sheared or self-intersecting.
#pragma once

#include <optional>
#include <vector>

#include <surefoot/map_contents.hpp>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {

// To apply any affine transform to this, transform the points of `outline`.
struct ObjectGeometry {
  ObjectKind kind = ObjectKind::polygon;
  // As `MapObject::outline`; never empty.
  std::vector<Vec2> outline;
  // As drawn, which gives a capsule's proportions.
  Vec2 size = {};
  bool one_way = false;
};

// Use one instance for a whole map: it limits the total work for all shapes.
class ShapeBuilder {
 public:
  // The whole area that the geometry covers.
  Shape2 area(const ObjectGeometry& geometry);
  // The part that blocks: nothing for a point, and only the upward-facing edges if it is one-way.
  std::optional<Shape2> obstacle(const ObjectGeometry& geometry);
  // A compound of `parts`, or the only part. There must be at least one.
  Shape2 joined(std::span<const Shape2> parts);
  // Counts `corners` toward the map's limit.
  void spend(std::size_t corners) { corners_.spend(std::max<std::size_t>(corners, 4)); }

  // Whether some polygon was too complex to fill, so that only its outline blocks.
  bool has_unfilled_polygon() const { return has_unfilled_polygon_; }

 private:
  Shape2 polygon(std::span<const Vec2> corners);

  Budget corners_{max_map_corners, "corners of shapes"};
  std::int64_t filling_steps_ = 50'000'000;
  bool has_unfilled_polygon_ = false;
};

bool is_axis_aligned_box(std::span<const Vec2> outline);

// Fills a self-intersecting polygon with trapezoids by the even-odd rule, as Tiled draws it. The
// work is subtracted from `steps`, and the result is empty if they run out.
std::optional<std::vector<std::array<Vec2, 4>>> fill_even_odd(std::span<const Vec2> corners,
                                                              std::int64_t& steps);

}  // namespace surefoot::loaders
