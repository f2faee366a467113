// Meshes, height fields and compounds, checked against a loop over their pieces.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include <surefoot/collide.hpp>

#include "shapes/pieces.hpp"
#include "support/convex_oracle.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

struct Soup {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;

  Shape3 mesh(bool one_sided = false) const {
    return make_mesh({vertices, triangles, {}, one_sided}).value();
  }
};

// The triangles of a height field, in its order.
Soup grid(const std::vector<double>& heights, std::uint32_t columns) {
  Soup soup;
  for (std::uint32_t i = 0; i < heights.size(); ++i) {
    const std::uint32_t row = i / columns;
    soup.vertices.push_back({1.0 * (i % columns), heights[i], 1.0 * row});
    if (i % columns + 1 == columns || i + columns >= heights.size()) continue;
    soup.triangles.push_back({i, i + columns, i + columns + 1});
    soup.triangles.push_back({i, i + columns + 1, i + 1});
  }
  return soup;
}

std::vector<double> random_heights(Random& random, std::size_t count, double most) {
  std::vector<double> heights(count);
  for (double& height : heights) height = random.between(0, most);
  return heights;
}

Vec3 stretched(Vec3 v, Vec3 by) { return {v.x * by.x, v.y * by.y, v.z * by.z}; }

// `pieces` are convex; a default shape stands for a hole.
void expect_like_its_pieces(const Shape3& whole, const std::vector<Shape3>& pieces, double size,
                            Random& random) {
  const Box3 box = whole.bounds();
  const double tolerance = 1e-8 * size + 1e-14 * length(box.max);
  for (int round = 0; round < 24; ++round) {
    const Vec3 at = (box.min + box.max) / 2 + stretched(random.point<3>(0.8), box.max - box.min);
    const Vec3 move = random.point<3>(6 * size);
    const Shape3 mover =
        random_solid<3>(random, static_cast<SolidKind>(round % 8), size / 2).shape.placed({at});
    double ray = unlimited;
    double swept = unlimited;
    double gap = unlimited;
    for (const Shape3& piece : pieces) {
      if (const auto hit = cast_ray({at, move}, piece)) ray = std::fmin(ray, hit->distance);
      if (const auto hit = sweep(mover, move, piece)) swept = std::fmin(swept, hit->distance);
      if (const auto near = closest_points(mover, piece))
        gap = std::fmin(gap, near->distance - near->depth);
    }
    const auto distance_of = [](const Found<Hit3>& hit) { return hit ? hit->distance : unlimited; };
    EXPECT_NEAR(distance_of(cast_ray({at, move}, whole)), ray, 100 * tolerance);
    EXPECT_NEAR(distance_of(sweep(mover, move, whole)), swept, 100 * tolerance);
    const Found<Hit3> back = sweep(whole, -move, mover);
    EXPECT_NEAR(distance_of(back), swept, 100 * tolerance);
    EXPECT_TRUE(!back || back->started_inside ||
                *relate(back->point, mover, 100 * tolerance) == Relation::touching);
    const Proximity3 near = closest_points(whole, mover).value();
    EXPECT_NEAR(near.distance - near.depth, gap, tolerance);
    EXPECT_NE(*relate(near.point_a, pieces.at(near.part + near.primitive), tolerance),
              Relation::separate);
    EXPECT_EQ(static_cast<bool>(overlap(mover, whole)), gap < 0);
  }
}

TEST(Surfaces, MeshesAndHeightFieldsAnswerLikeTheirTriangles) {
  Random random(1);
  for (int round = 0; round < 16; ++round) {
    SCOPED_TRACE(round);
    const double size = std::pow(10, random.between(-3, 3));
    const std::vector<double> heights = random_heights(random, 42, 2);
    const Soup soup = grid(heights, 7);
    const Vec3 scale = Vec3{random.between(0.5, 2), random.chance(0.5) ? -1.0 : 1.5, 1} * size;
    const Pose3 pose = {random.point<3>(round % 4 == 0 ? 1e6 : size),
                        round % 3 == 0 ? Rotation3{} : random.turn<3>()};
    std::vector<Shape3> pieces;
    for (const auto& [a, b, c] : soup.triangles) {
      const Vec3 corners[] = {soup.vertices[a], soup.vertices[b], soup.vertices[c]};
      pieces.push_back(make_hull(corners)->scaled(scale).placed(pose));
    }
    expect_like_its_pieces(soup.mesh().scaled(scale).placed(pose), pieces, size, random);

    std::vector<std::uint8_t> holes(30);
    for (std::size_t cell = 0; cell < holes.size(); cell += 1 + random.below(9)) {
      holes[cell] = 1;
      pieces[2 * cell] = pieces[2 * cell + 1] = {};
    }
    const Shape3 field = *make_height_field({.heights = heights, .columns = 7, .holes = holes});
    expect_like_its_pieces(field.scaled(scale).placed(pose), pieces, size, random);
  }
}

TEST(Surfaces, CompoundsAnswerLikeTheirParts) {
  Random random(2);
  for (int round = 0; round < 12; ++round) {
    SCOPED_TRACE(round);
    std::vector<Shape3> parts;
    parts.reserve(24);
    for (int i = 0; i < 24; ++i) {
      parts.push_back(random_solid<3>(random, static_cast<SolidKind>(i % 8), 1)
                          .shape.placed({random.point<3>(5)}));
    }
    const Shape3 nested[] = {*make_compound(std::span(parts).first(9)),
                             *make_compound(std::span(parts).subspan(9))};
    const Pose3 pose = {random.point<3>(100), random.turn<3>()};
    for (Shape3& part : parts) part = part.scaled({-2, 2, 2}).placed(pose);
    expect_like_its_pieces(make_compound(nested)->scaled({-2, 2, 2}).placed(pose), parts, 2,
                           random);
  }
}

TEST(Surfaces, NoRaySlipsThroughAnEdgeOrAVertex) {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    const std::vector<double> heights = random_heights(random, 121, round % 2 * 0.2);
    const Soup soup = grid(heights, 11);
    const Vec3 scale = Vec3{1, 1, -1.7} * std::pow(10, random.between(-3, 4));
    const Pose3 pose = round < 8 ? Pose3{} : Pose3{random.point<3>(1e6), random.turn<3>()};
    for (const Shape3& plain : {soup.mesh(), *make_height_field({heights, 11})}) {
      const Shape3 shape = plain.scaled(scale).placed(pose);
      for (int i = 0; i < 1000; ++i) {
        const std::uint32_t from = 11 * (1 + random.below(8)) + 1 + random.below(8);
        const std::uint32_t to = from + std::array{0U, 1U, 11U, 12U}[i % 4];
        const Vec3 local =
            soup.vertices[from] + (soup.vertices[to] - soup.vertices[from]) * random.between(0, 1);
        const Vec3 target = pose.rotation * stretched(local, scale) + pose.position;
        const Vec3 back = pose.rotation * (Vec3{0, 3, 0} + random.point<3>(i % 3)) * scale.x;
        ASSERT_TRUE(cast_ray({target + back, -back}, shape)) << round << " " << i;
        ASSERT_TRUE(i > 50 || sweep(Sphere{target + back, 0}, back * -2, shape))
            << round << " " << i;
      }
    }
  }
}

TEST(Surfaces, SlidingNeverSticksOnSeamsOrSinks) {
  Random random(4);
  std::vector<Shape3> tiles;
  for (int x = 0; x < 12; ++x) {
    for (int z = 0; z < 12; ++z)
      tiles.emplace_back(Box3::from_corner({1.0 * x, -1, 1.0 * z}, {1, 1, 1}));
  }
  const std::vector<double> flat(169);
  const Shape3 floors[] = {grid(flat, 13).mesh(), *make_height_field({flat, 13}),
                           *make_compound(tiles)};
  for (int round = 0; round < 24 * 12; ++round) {
    SCOPED_TRACE(round);
    const double size = std::pow(10, random.between(-3, 3));
    const Pose3 pose = {random.point<3>(random.chance(0.3) ? 1e6 : 0),
                        random.chance(0.5) ? random.turn<3>() : Rotation3{}};
    const Shape3 floor = floors[round % 3].scaled({size, size, size}).placed(pose);
    const auto kind = static_cast<SolidKind>(round % 8);
    if (kind == SolidKind::sheet) continue;
    Shape3 mover = random_solid<3>(random, kind, size / 2, random.chance(0.5))
                       .shape.placed({Vec3{2, 3, 2} * size})
                       .placed(pose);
    const Vec3 down = pose.rotation * Vec3{0, -4 * size, 0};
    for (int tick = 0; tick < 12; ++tick) {
      const Hit3 ground = sweep(mover, down, floor).value();
      ASSERT_FALSE(ground.started_inside);
      ASSERT_LT(distance(ground.surface_normal, -normalized(down)), 1e-5);
      const Vec3 along =
          pose.rotation * Vec3{0.25 * random.below(3), 0, 0.25 * random.below(3)} * size;
      mover = mover.placed({down * ground.fraction});
      ASSERT_FALSE(sweep(mover, along, floor));
      mover = mover.placed({along});
    }
  }
}

TEST(Surfaces, TiesGoToTheLowerPrimitiveOnEveryInstructionSet) {
  Soup soup = {{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}}, std::vector<TriangleIndices>(100, {0, 1, 2})};
  const Shape3 mesh = soup.mesh();
  for_each_simd([&] {
    EXPECT_EQ(cast_ray({{0, 1, 0}, {0, -1, 0}}, mesh).value().primitive, 0U);
    EXPECT_EQ(sweep(Sphere{{0, 1, 0}}, {0, -1, 0}, mesh).value().primitive, 0U);
    EXPECT_EQ(closest_points(Sphere{{0, 9, 0}}, mesh).value().primitive, 0U);
  });
}

TEST(Surfaces, AOneSidedMeshKeepsItsFrontInAMirror) {
  const Shape3 mesh = grid({0, 0, 0, 0}, 2).mesh(true);
  for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{-1, 1, 1}, Vec3{2, -1, 3}}) {
    const Shape3 shape = mesh.scaled(scale);
    const Vec3 front = {0, scale.y, 0};
    const Vec3 middle = stretched({0.5, 0, 0.4}, scale);
    EXPECT_EQ(cast_ray({middle + front, -front}, shape).value().normal, front);
    EXPECT_FALSE(cast_ray({middle - front, front}, shape));
    EXPECT_EQ(sweep(Sphere{middle + front, 0.2}, front * -2, shape).value().normal, front);
    EXPECT_FALSE(sweep(Sphere{middle - front, 0.2}, front * 2, shape));
    EXPECT_FALSE(sweep(Sphere{middle, 0.2}, front, shape));
  }
}

TEST(Surfaces, ATriangleWithNoAreaIsStillItsEdges) {
  const Shape3 wire = Soup{{{-1, 0, 0}, {1, 0, 0}, {0, 0, 0}}, {{0, 1, 2}, {2, 2, 2}}}.mesh();
  const Hit3 hit = sweep(Sphere{{0.5, 2, 0}, 0.5}, {0, -4, 0}, wire).value();
  EXPECT_NEAR(hit.distance, 1.5, 1e-12);
  EXPECT_EQ(hit.surface_normal, (Vec3{0, 1, 0}));
}

TEST(Surfaces, PiecesCarryTheirLabelsThroughACompound) {
  const Soup soup = grid(std::vector<double>(100), 10);
  const std::vector<std::uint32_t> materials(soup.triangles.size(), 7);
  const Shape3 parts[] = {Sphere{}, *make_mesh({soup.vertices, soup.triangles, materials})};
  for (const Shape3& shape : {parts[1], *make_compound(parts)}) {
    std::vector<int> seen(soup.triangles.size());
    std::uint32_t solids = 0;
    std::uint32_t part = 9;
    const auto count = [&](std::span<const detail::TrianglePiece> pieces) {
      for (const detail::TrianglePiece& piece : pieces) {
        seen.at(piece.label.primitive) += static_cast<int>(piece.label.material);
        part = piece.label.part;
        EXPECT_EQ(piece.triangle.a.y, 5);
      }
      return true;
    };
    detail::visit_pieces(shape, {{0, 5, 0}}, {{-1, 4, -1}, {11, 6, 11}}, count,
                         [&](const detail::Piece<3>&) { return ++solids > 0; });
    EXPECT_EQ(seen, std::vector<int>(seen.size(), 7));
    EXPECT_EQ(part, solids);
  }
  const Hit3 hit = cast_ray({{5.2, 1, 5.1}, {0, -1, 0}}, *make_compound(parts)).value();
  EXPECT_EQ(hit.part, 1U);
  EXPECT_EQ(hit.primitive, 101U);
  EXPECT_EQ(hit.material, 7U);
}

}  // namespace
}  // namespace surefoot::test
