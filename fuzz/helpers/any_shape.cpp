#include <surefoot/tile_grid.hpp>

#include "harness.hpp"
#include "helpers/choices.hpp"

namespace surefoot::fuzz {
namespace {

template <int D>
Shape<D> or_empty(const Result<Shape<D>>& built) {
  return built ? *built : Shape<D>();
}

template <int D>
std::vector<Shape<D>> any_parts(Choices& choices, int depth) {
  std::vector<Shape<D>> parts(depth < 2 ? choices.below(4) : 0);
  for (Shape<D>& part : parts) part = any_shape<D>(choices, depth + 1);
  return parts;
}

Shape3 any_mesh(Choices& choices) {
  const std::vector<Vec3> vertices = choices.points<3>();
  std::vector<TriangleIndices> triangles(choices.below(20));
  for (TriangleIndices& triangle : triangles) {
    for (std::uint32_t& corner : triangle) {
      corner = choices.below(256);
      if (corner < 255 && !vertices.empty()) corner %= static_cast<std::uint32_t>(vertices.size());
    }
  }
  return or_empty(make_mesh({vertices, triangles, {}, choices.flag()}));
}

Shape3 any_height_field(Choices& choices) {
  const std::size_t columns = choices.below(5), rows = choices.below(5);
  std::vector<double> heights(columns * rows);
  for (double& height : heights) height = choices.number();
  std::vector<std::uint8_t> holes(choices.rarely() ? choices.below(10) : 0);
  for (std::uint8_t& hole : holes) hole = choices.flag() ? 1 : 0;
  return or_empty(make_height_field({heights, static_cast<std::uint32_t>(columns),
                                     choices.sizes<2>(1), choices.vec<3>(), holes}));
}

Shape2 any_grid(Choices& choices, int depth) {
  const std::vector<Shape2> shapes = any_parts<2>(choices, depth);
  const std::uint32_t columns = choices.below(7), rows = choices.below(7);
  std::vector<Tile> tiles(std::size_t{columns} * rows);
  for (Tile& each : tiles) {
    const std::uint32_t kind = choices.below(5 + shapes.size());
    each = static_cast<Tile>(kind < 5 ? kind : kind - 5 + tile::first_custom);
  }
  return or_empty(
      make_tile_grid({columns, rows, tiles, choices.sizes<2>(1), choices.vec<2>(), shapes}));
}

// The kinds that only one dimension has.
template <int D>
Shape<D> special_shape(Choices& choices, int depth) {
  const std::uint32_t kind = choices.below(5);
  if constexpr (D == 2) {
    if (kind > 1) return any_grid(choices, depth);
    const std::vector<Vec2> points = choices.points<2>();
    if (kind == 0) return or_empty(make_polygon(points));
    return or_empty(make_chain({points, choices.flag(), choices.flag()}));
  } else {
    if (kind == 0) return any_mesh(choices);
    if (kind == 1) return any_height_field(choices);
    if (kind == 2) return Cylinder{choices.vec<3>(), choices.amount(0.5), choices.amount(1)};
    const RampDef ramp = {choices.box<3>(), static_cast<Rise>(choices.below(5)),
                          45 * choices.number()};
    if (kind == 3) return or_empty(make_ramp(ramp));
    return or_empty(make_staircase({ramp.box, ramp.rise, ramp.heading, choices.below(8)}));
  }
}

template <int D>
Shape<D> unplaced_shape(Choices& choices, int depth) {
  switch (choices.below(10)) {
    case 0:
      return choices.box<D>();
    case 1:
      return Ball<D>{choices.vec<D>(), choices.amount(0.5)};
    case 2:
      return Capsule<D>{choices.vec<D>(), choices.vec<D>(), choices.amount(0.5)};
    case 3:
      return Oval<D>{choices.vec<D>(), choices.sizes<D>(1)};
    case 4:
      return Segment<D>{choices.vec<D>(), choices.vec<D>()};
    case 5:
      return or_empty(make_hull(std::span<const Vec<D>>(choices.points<D>())));
    case 6:
      return or_empty(make_compound(std::span<const Shape<D>>(any_parts<D>(choices, depth))));
    default:
      return special_shape<D>(choices, depth);
  }
}

}  // namespace

template <int D>
Shape<D> any_shape(Choices& choices, int depth) {
  Shape<D> shape = unplaced_shape<D>(choices, depth);
  if (choices.rarely()) shape = shape.scaled(choices.sizes<D>(1));
  if (choices.rarely()) shape = shape.placed(choices.pose<D>());
  const Box<D> bounds = shape.bounds();
  expect(shape.error() || (is_finite(bounds.min) && is_finite(bounds.max)),
         "a shape's bounds are not finite");
  return shape;
}

template Shape2 any_shape(Choices&, int);
template Shape3 any_shape(Choices&, int);

}  // namespace surefoot::fuzz
