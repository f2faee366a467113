#include <array>
#include <numbers>

#include "scene/random_world.hpp"

namespace surefoot::test {
namespace {

// The volume or the area that the drawn triangles enclose. Every corner must be on the shape.
template <int D>
double drawn_content(const Shape<D>& shape) {
  Random random(4);
  const Pose<D> pose = {random.point<D>(9), random.turn<D>()};
  const Shape<D> placed = shape.placed(pose);
  Scene<D> world;
  EXPECT_TRUE(world.add(shape, {.pose = pose}));
  double content = 0;
  int lines = 0;
  const auto line = [&](Vec<D> a, Vec<D> b, const DrawStyle&) {
    ++lines;
    for (const Vec<D> end : {a, b}) EXPECT_EQ(*relate(end, placed, 1e-6), Relation::touching);
  };
  const auto triangle = [&](Vec<D> a, Vec<D> b, Vec<D> c, const DrawStyle&) {
    if constexpr (D == 2) {
      content += cross(b - a, c - a) / 2;
    } else {
      content += dot(a, cross(b, c)) / 6;
    }
  };
  EXPECT_TRUE(world.draw({line, triangle}));
  EXPECT_GT(lines, 0);
  return content;
}

TEST(Draw, SolidsAreClosedAndFaceOutward) {
  constexpr double pi = std::numbers::pi;
  constexpr double facets = 0.035;  // What flat sides cut off a round shape.
  const Box3 box = {{0, 0, 0}, {1, 2, 3}};
  EXPECT_NEAR(drawn_content<3>(box), 6, 1e-9);
  EXPECT_NEAR(drawn_content<3>(*make_ramp({box})), 3, 1e-9);
  // The halves of this one's slope have normals that differ by rounding.
  EXPECT_NEAR(drawn_content<3>(*make_ramp({{{-10.5, 0, -7}, {-7.5, 2, -2}}})), 15, 1e-9);
  EXPECT_NEAR(drawn_content<3>(Sphere{{1, 0, 0}, 1}) / (pi * 4 / 3), 1, facets);
  EXPECT_NEAR(drawn_content<3>(Ellipsoid{{}, {1, 2, 3}}) / (pi * 8), 1, facets);
  EXPECT_NEAR(drawn_content<3>(Cylinder{{}, 1, 3}) / (pi * 3), 1, facets);
  EXPECT_NEAR(drawn_content<3>(Capsule3{{}, {2, 0, 0}, 1}) / (pi * 10 / 3), 1, facets);
  EXPECT_EQ(drawn_content<3>(Segment3{{}, {2, 0, 0}}), 0);

  const std::vector<Vec2> corners = {{0, 0}, {0, 2}, {3, 0}};
  EXPECT_NEAR(drawn_content<2>(Box2{{0, 0}, {1, 2}}), 2, 1e-9);
  EXPECT_NEAR(drawn_content<2>(*make_hull(corners)), 3, 1e-9);
  EXPECT_NEAR(drawn_content<2>(Ellipse{{}, {1, 2}}) / (pi * 2), 1, facets);
  EXPECT_NEAR(drawn_content<2>(Capsule2{{}, {2, 0}, 1}) / (pi + 4), 1, facets);
  EXPECT_EQ(drawn_content<2>(*make_chain({corners})), 0);
}

TEST(Draw, ShowsOnlyWhatIsAskedFor) {
  OpenWorld<3> world;
  const std::vector<double> heights(121);
  ASSERT_TRUE(world.add(*make_height_field({heights, 11})));
  ASSERT_TRUE(world.add(cube<3>(1, {5, 5, 5}), {.layers = 2, .trigger = true}));
  ASSERT_TRUE(world.bodies().add_character(cube<3>(1, {8, 5, 5}), {}));
  const auto lines_of = [&](DebugDraw3 renderer) {
    std::array<int, 4> lines = {};
    renderer.line = [&](Vec3, Vec3, const DrawStyle& s) { ++lines[static_cast<int>(s.kind)]; };
    EXPECT_TRUE(world.draw(renderer));
    return lines;
  };
  EXPECT_EQ(lines_of({}), (std::array{600, 12, 12, 0}));
  EXPECT_EQ(lines_of({.bodies = false, .triggers = false, .tree = true}),
            (std::array{0, 0, 12, 36}));
  EXPECT_EQ(lines_of({.mask = 2}), (std::array{0, 12, 0, 0}));
  EXPECT_EQ(lines_of({.region = Box3{{0.2, -1, 0.2}, {0.8, 1, 0.8}}}), (std::array{6, 0, 0, 0}));
}

TEST(Draw, ShowsTheLeavesOfAMeshBvh) {
  // Clumps of five triangles, ten apart. A leaf holds up to eight.
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i < 200; ++i) {
    const std::uint32_t clump = i / 5;
    const Vec3 at = {10.0 * clump, 0, 0};
    vertices.insert(vertices.end(), {at, at + Vec3{1, 0, 0}, at + Vec3{0, 1, 1}});
    triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  Scene<3> world;
  const BodyId mesh = *world.add(*make_mesh({vertices, triangles}), {.pose = {{0, 7, 0}}});
  const auto corners_in = [&](std::optional<Box3> region) {
    std::vector<Vec3> corners;
    const auto line = [&](Vec3 a, Vec3, const DrawStyle& style) {
      if (style.body == mesh) corners.push_back(a);
    };
    EXPECT_TRUE(world.draw({.line = line, .bodies = false, .tree = true, .region = region}));
    return corners;
  };
  EXPECT_EQ(corners_in({}).size(), 40U * 12);
  const std::vector<Vec3> near = corners_in(Box3{{199, 6, -1}, {202, 9, 2}});
  EXPECT_EQ(near.size(), 12U);
  for (const Vec3 corner : near) {
    EXPECT_TRUE(corner.x == 200 || corner.x == 201) << corner.x;
    EXPECT_TRUE(corner.y == 7 || corner.y == 8) << corner.y;
  }
}

}  // namespace
}  // namespace surefoot::test
