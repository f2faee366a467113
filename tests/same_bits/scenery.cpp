#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr std::uint32_t side = 32;

// Rough ground with a rim, and loose triangles above it.
Shape3 make_ground(Dice& dice, Vec3 corner) {
  constexpr std::size_t samples = side + 1, shards = 150;
  std::array<Vec3, samples * samples + 3 * shards> vertices;
  std::array<TriangleIndices, std::size_t{2} * side * side + shards> triangles = {};
  std::array<std::uint32_t, triangles.size()> materials = {};
  std::uint32_t vertex = 0, triangle = 0;
  for (std::uint32_t z = 0; z <= side; ++z) {
    for (std::uint32_t x = 0; x <= side; ++x, ++vertex) {
      const bool rim = x % side == 0 || z % side == 0;
      const double height = rim ? 6 : x < side / 2 ? 0 : dice.between(0, 0.75);
      vertices[vertex] = corner + Vec3{1.0 * x, height, 1.0 * z};
      if (x == 0 || z == 0) continue;
      triangles[triangle++] = {vertex - side - 2, vertex - 1, vertex};
      triangles[triangle++] = {vertex - side - 2, vertex, vertex - side - 1};
    }
  }
  for (; triangle < triangles.size(); ++triangle) {
    const Vec3 middle = {dice.between(0, side), dice.between(0, 3), dice.between(0, side)};
    triangles[triangle] = {vertex, vertex + 1, vertex + 2};
    materials[triangle] = triangle % 7;
    for (int i = 0; i < 3; ++i) vertices[vertex++] = corner + middle + dice.point<3>(-1, 1);
  }
  return make_mesh({vertices, triangles, materials}).value();
}

Shape3 make_hills(Dice& dice) {
  std::array<double, 64> heights = {};
  for (double& height : heights) height = dice.between(-0.25, 1);
  return make_height_field({.heights = heights, .columns = 8}).value();
}

Shape2 make_cave(Dice& dice, Vec2 corner) {
  std::array<Tile, std::size_t{side} * side> tiles = {};
  for (std::uint32_t i = 0; i < tiles.size(); ++i) {
    const std::uint32_t column = i % side, row = i / side;
    if (column % (side - 1) == 0 || row % (side - 1) == 0) {
      tiles[i] = tile::solid;
    } else if (row % 5 == 0 && !dice.one_in(3)) {
      tiles[i] = dice.one_in(3) ? tile::one_way : tile::solid;
    } else if (row % 5 == 4 && dice.one_in(5)) {
      tiles[i] = std::array{tile::slope_up, tile::slope_down, tile::first_custom}[dice.below(3)];
    }
  }
  const Shape2 boulder[] = {Circle{{0.5, 0.75}, 0.375}};
  return make_tile_grid({side, side, tiles, {1, 1}, corner, boulder}).value();
}

}  // namespace

template <int D>
Shape<D> any_convex(Dice& dice) {
  const Vec<D> a = dice.point<D>(-0.75, -0.125);
  const Vec<D> b = dice.point<D>(0.125, 0.75);
  switch (dice.below(7)) {
    case 0:
      return Ball<D>{{}, b.x};
    case 1:
      return Box<D>{a, b};
    case 2:
      return Oval<D>{{}, b};
    case 3:
      return Segment<D>{a, b};
    case 4: {
      std::array<Vec<D>, 12> points;
      for (Vec<D>& point : points) point = dice.point<D>(-0.75, 0.75);
      return make_hull(points).value();
    }
    case 5:
      if constexpr (D == 3) return Cylinder{{}, b.x, b.y * 2};
      [[fallthrough]];
    default:
      return Capsule<D>{a, b, 0.25};
  }
}

template Shape2 any_convex(Dice& dice);
template Shape3 any_convex(Dice& dice);

BodyId add_scenery(World<3>& world, Vec3 corner) {
  Dice dice(1);
  const BodyId ground = world.add(make_ground(dice, corner)).value();
  const Shape3 arch[] = {Box3{{0, 0, 0}, {0.5, 2, 1}}, Capsule3{{0, 2, 0.5}, {3, 1.5, 0.5}, 0.25}};
  const Vec3 sheet[] = {{0, 1, 0}, {0, 1, 4}, {4, 1, 0}};
  const TriangleIndices face[] = {{0, 1, 2}};
  const Shape3 buildings[] = {
      make_hills(dice).scaled({1.5, 1, -1}), make_ramp({{{0, 0, 0}, {3, 1.5, 4}}}).value(),
      make_staircase({.box = {{0, 0, 0}, {3, 2, 3}}, .steps = 8}).value(),
      make_compound(arch).value(), make_mesh({sheet, face, {}, true}).value()};
  for (std::uint32_t i = 0; i < 60; ++i) {
    const Vec3 place = corner + Vec3{dice.between(2, 28), 0, dice.between(2, 28)};
    const Rotation3 turn = i < 10 ? rotation({0, 1, 0}, 15.0 * i) : dice.turn<3>();
    const Shape3 shape = i < 10 ? buildings[i % 5] : any_convex<3>(dice);
    world.add(shape, {.pose = {place, turn}, .layers = 1U << i % 3, .user_data = i}).value();
  }
  return ground;
}

BodyId add_scenery(World<2>& world, Vec2 corner) {
  Dice dice(2);
  const BodyId ground = world.add(make_cave(dice, corner)).value();
  const Vec2 zigzag[] = {{0, 0}, {1, -0.5}, {2, 0}, {3, -1}, {3, 1}, {1.5, 0.25}};
  const Shape2 lamp[] = {Box2{{0, 0}, {0.25, 2}}, Circle{{0, 0}, 0.5}};
  const Shape2 buildings[] = {make_polygon(zigzag).value(), make_chain({zigzag}).value(),
                              make_chain({zigzag, false, true}).value().scaled({-1, 0.5}),
                              make_compound(lamp).value()};
  for (std::uint32_t i = 0; i < 32; ++i) {
    const Pose2 pose = {corner + dice.point<2>(2, 30), dice.turn<2>()};
    const Shape2 shape = i < 8 ? buildings[i % 4] : any_convex<2>(dice);
    world.add(shape, {.pose = pose, .layers = 1U << i % 3, .user_data = i}).value();
  }
  return ground;
}

}  // namespace surefoot::same_bits
