// What the builder finds in worlds whose answers are plain.
#include <cmath>

#include <gtest/gtest.h>
#include <surefoot/log.hpp>

#include "yard.hpp"

namespace surefoot::test {
namespace {

// Whether a path leads through a door in a wall that is turned by `degrees`, and an agent follows
// it.
bool passes_door(double width, double thickness, double degrees, double units = 1, Vec3 at = {}) {
  const Pose3 pose = {at + Vec3{12 + degrees / 700, 0, 12} * units, rotation({0, 1, 0}, degrees)};
  World3 world;
  const auto add = [&](Vec3 min, Vec3 max) {
    world.add(Box3{min * units, max * units}, {.pose = pose});
  };
  add({-2, -1, -3}, {2, 0, 3});
  add({-3, 0, -thickness / 2}, {-width / 2, 3, thickness / 2});
  add({width / 2, 0, -thickness / 2}, {3, 3, thickness / 2});
  world.set_nav_mesh(*build_nav_mesh(world, NavSettings{.jump = 0}.scaled(units)));
  const Vec3 from = pose.position + pose.rotation * Vec3{1.5, 0, -2.2} * units;
  const Vec3 to = pose.position + pose.rotation * Vec3{1.5, 0, 2.2} * units;
  if (!has_path(world.nav_mesh(), from, to)) return false;
  const CharacterId agent = *world.add_agent({.position = from});
  world.give_order(agent, {.goal = to, .speed = 3 * units});
  world.step_agents(2);
  world.step_agents(2);
  EXPECT_LT(distance(world.state(agent)->position, to), 0.1 * units) << degrees;
  return true;
}

TEST(NavBuilder, FindsANarrowDoorAtAnyAngle) {
  for (int degrees = 0; degrees <= 90; degrees += 3) {
    EXPECT_TRUE(passes_door(0.8, degrees % 2 == 0 ? 0.1 : 2, degrees)) << degrees;
    EXPECT_TRUE(passes_door(0.8, 0.4, degrees + 91.3)) << degrees;
  }
  for (const double degrees : {0, 17, 45}) EXPECT_FALSE(passes_door(0.58, 0.1, degrees));
}

TEST(NavBuilder, WorksAtAnyScaleAndPlace) {
  EXPECT_TRUE(passes_door(0.8, 0.2, 30, 100));
  EXPECT_TRUE(passes_door(0.8, 0.2, 30, 0.01));
  EXPECT_TRUE(passes_door(0.8, 0.2, 30, 1, {1e6, 1e5, -1e6}));
  EXPECT_FALSE(passes_door(0.58, 0.2, 30, 100));
}

TEST(NavBuilder, EveryKindOfShapeIsAnObstacleAndTriggersAreNot) {
  const Vec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1.5}, {0, 9, 0}};
  const TriangleIndices sides[] = {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}};
  const Shape3 box = Box3{{-1, 0, -1}, {1, 3, 1}};
  const Shape3 shapes[] = {box,
                           Sphere{{0, 1, 0}, 1},
                           Capsule3{{0, 0, 0}, {0, 3, 0}, 1},
                           Cylinder{{0, 1.5, 0}, 1, 3},
                           Ellipsoid{{0, 1, 0}, {1, 2, 1}},
                           *make_hull(corners),
                           *make_mesh({corners, sides}),
                           *make_compound({&box, 1})};
  World3 world;
  const std::vector<double> heights(4, 0);
  world.add(*make_height_field(
      {.heights = heights, .columns = 2, .spacing = {23, 23}, .origin = {1, 0, 1}}));
  const auto place = [](int i) { return Vec3{4.0 + 5 * (i % 4), 0, i < 4 ? 5.0 : 12.0}; };
  for (int i = 0; i < 8; ++i) world.add(shapes[i], {.pose = {place(i)}});
  world.add(box, {.pose = {{5, 0, 19}}, .trigger = true});
  world.add(box, {.pose = {{10, 0, 19}}, .layers = 2});
  world.add_character({.position = {15, 0, 19}});
  const NavMesh mesh = *build_nav_mesh(world, {.character = {.mask = ~2U}});
  for (int i = 0; i < 8; ++i) {
    const NavWalk walk = *mesh.walk(place(i) - Vec3{0, 0, 3}, place(i));
    EXPECT_TRUE(walk.blocked) << i;
    EXPECT_NEAR(distance(walk.position, place(i)), 1.4, 0.2) << i;
  }
  EXPECT_FALSE(mesh.walk({2, 0, 19}, {22, 0, 19})->blocked);
  EXPECT_GT(distance(*mesh.nearest(place(0)), place(0)), 1) << "there is floor inside the box";
}

TEST(NavBuilder, LinksAreTheDropsAndJumpsThatTheCharacterMakes) {
  const auto is_joined = [](double gap, double rise, const NavSettings& settings) {
    const Yard yard({{{1, -9, 1}, {5, 0, 5}}, {{5 + gap, -9, 1}, {14, rise, 5}}}, settings);
    return has_path(yard.world.nav_mesh(), {2, 0, 3}, {13, rise, 3});
  };
  EXPECT_TRUE(is_joined(0, 0.35, {.jump = 0}));
  EXPECT_FALSE(is_joined(0, 0.37, {.jump = 0}));
  EXPECT_TRUE(is_joined(0, -5, {.jump = 0}));
  EXPECT_FALSE(is_joined(0, -5, {.max_drop = 4}));
  EXPECT_TRUE(is_joined(0, 1.05, {}));
  EXPECT_FALSE(is_joined(0, 1.15, {}));
  EXPECT_TRUE(is_joined(2.9, 0, {}));
  EXPECT_FALSE(is_joined(2.9, 0, {.jump = 0}));
  EXPECT_FALSE(is_joined(3.8, 0, {}));

  // A ceiling that the character only just fits under leaves no room for the jump.
  const Yard low({{{1, -9, 1}, {5, 0, 5}}, {{7.5, -9, 1}, {14, 0, 5}}, {{1, 1.85, 1}, {14, 9, 5}}});
  EXPECT_TRUE(has_path(low.world.nav_mesh(), {2, 0, 3}, {4, 0, 3}));
  EXPECT_FALSE(has_path(low.world.nav_mesh(), {2, 0, 3}, {13, 0, 3}));
}

// The kinds of the links on the way, once an agent has walked it.
std::vector<NavLinkKind> links_taken(Yard& yard, Vec3 from, Vec3 to) {
  NavPath path;
  EXPECT_TRUE(yard.world.nav_mesh().find_path(from, to, path) && path.complete());
  const CharacterId agent = *yard.world.add_agent({from});
  yard.world.give_order(agent, {.goal = to});
  yard.run(12);
  EXPECT_LT(distance(yard.at(agent), to), 0.1);
  std::vector<NavLinkKind> kinds;
  for (const NavWaypoint& point : path.points()) {
    if (point.link != nullptr) kinds.push_back(point.link->kind);
  }
  return kinds;
}

TEST(NavBuilder, LinksTurnBackUnderALedgeFallFarAndTakeOffFromTheVeryEdge) {
  Yard under({{{1, 3.9, 1}, {6, 4, 6}}, {{1.5, -1, 1.5}, {5.5, 0, 5.5}}});
  EXPECT_EQ(links_taken(under, {3, 4, 3}, {3, 0, 3}), std::vector{NavLinkKind::drop_under});
  Yard far({{{1, -9, 1}, {5, 0, 5}}, {{10.8, -9, 1}, {16, -8, 5}}});
  EXPECT_EQ(links_taken(far, {2, 0, 3}, {14, -8, 3}), std::vector{NavLinkKind::jump});
  Yard wide({{{1, -9, 1}, {5, 0, 5}}, {{8.4, -9, 1}, {14, 0, 5}}});
  EXPECT_EQ(links_taken(wide, {2, 0, 3}, {13, 0, 3}), std::vector{NavLinkKind::running_jump});
}

TEST(NavBuilder, FindsALedgeThatIsNarrowerThanTheRadius) {
  const auto cliff = [](double width) {
    return Yard({{{1, -1, 1}, {4, 0, 5}},
                 {{14, -1, 1}, {17, 0, 5}},
                 {{4, -1, 1}, {14, 5, 3.03}},
                 {{4, -1, 3}, {14, 0, 3.03 + width}}},
                {.jump = 0});
  };
  Yard yard = cliff(0.17);
  links_taken(yard, {2, 0, 3}, {16, 0, 3});
  EXPECT_FALSE(has_path(cliff(0.04).world.nav_mesh(), {2, 0, 3}, {16, 0, 3}));
}

TEST(NavBuilder, AClosedZoneAlsoStopsJumpsThroughIt) {
  Yard yard({{{1, -9, 1}, {5, 0, 5}}, {{7.5, -9, 1}, {14, 0, 5}}});
  NavMesh& mesh = yard.world.nav_mesh();
  const NavId gate = *mesh.add_zone({{{6.2, 0, 0}, {6.3, 3, 6}}});
  EXPECT_FALSE(has_path(mesh, {2, 0, 3}, {13, 0, 3}));
  mesh.remove(gate);
  EXPECT_TRUE(has_path(mesh, {2, 0, 3}, {13, 0, 3}));
}

TEST(NavBuilder, MaterialsBecomePolygonsOfTheirOwn) {
  std::vector<std::uint32_t> cells(std::size_t{5} * 5, 1);
  cells[12] = 9;
  const std::vector<double> heights(std::size_t{6} * 6, 0);
  World3 world;
  world.add(*make_height_field({.heights = heights,
                                .columns = 6,
                                .spacing = {4, 4},
                                .origin = {2, 0, 2},
                                .materials = cells}));
  const std::uint32_t lava[] = {9};
  NavMesh mesh = *build_nav_mesh(world, {.materials = lava});
  EXPECT_FALSE(mesh.walk({3, 0, 12}, {20, 0, 12})->blocked);
  ASSERT_TRUE(mesh.set_material_cost(9, unlimited));
  EXPECT_NEAR(mesh.walk({3, 0, 12}, {20, 0, 12})->position.x, 10, 0.15);
}

TEST(NavBuilder, RebuildingAPartGivesTheWholeBuildOnAnyExecutor) {
  Yard yard({{{1, -1, 1}, {125, 0, 6}}, {{20, 0, 1}, {25, 1, 4}}, {{100, 0, 1}, {104, 1, 4}}});
  NavMesh& mesh = yard.world.nav_mesh();
  const NavPolygon* far_polygons = mesh.tiles().back().polygons.data();
  const Box3 wall = {{27, 0, 0}, {28, 5, 7}};
  yard.world.add(wall);
  EXPECT_TRUE(has_path(mesh, {2, 0, 3}, {120, 0, 3}));
  ASSERT_TRUE(rebuild_nav_mesh(mesh, yard.world, wall));
  EXPECT_FALSE(has_path(mesh, {2, 0, 3}, {120, 0, 3}));
  EXPECT_EQ(mesh.tiles().back().polygons.data(), far_polygons);
  const ThreadPool pool(3);
  EXPECT_EQ(bytes_of(mesh), bytes_of(*build_nav_mesh(yard.world, {}, {.executor = pool})));
}

TEST(NavBuilder, RefusesAVastLevelAndReportsProgress) {
  const MutedLog muted;
  World3 world;
  EXPECT_TRUE(build_nav_mesh(world)->tiles().empty());
  world.add(Box3{{-1e7, -1, -1e7}, {1e7, 0, 1e7}});
  EXPECT_EQ(build_nav_mesh(world).error().code, ErrorCode::too_large);

  std::vector<double> fractions;
  NavBuildOptions options = {.region = Box3{{1, 0, 1}, {30, 0, 2}}};
  options.progress = [&](double fraction) {
    fractions.push_back(fraction);
    return true;
  };
  EXPECT_TRUE(has_path(*build_nav_mesh(world, {}, options), {1, 0, 1}, {50, 0, 20}));
  ASSERT_EQ(fractions.size(), 4U);
  EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()) && fractions.back() == 1);
  options.progress = [](double) { return false; };
  EXPECT_EQ(build_nav_mesh(world, {}, options).error().code, ErrorCode::blocked);
}

}  // namespace
}  // namespace surefoot::test
