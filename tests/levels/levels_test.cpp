// The bundled levels can be walked, and the programs find their floors.
#include <algorithm>

#include <gtest/gtest.h>
#include <surefoot/world3.hpp>

#include "picture/storeys.hpp"
#include "walking/floors.hpp"

namespace surefoot::test {
namespace {

constexpr double ground_floor = 0.2, storey = 3.2, top_floor = ground_floor + 2 * storey;

app::Level building() { return app::open_level(app::bundled_level("building.obj")); }

// A default character that starts on the grass before the front door and walks into the corridor.
class Building : public testing::Test {
 protected:
  Building() {
    world_.add(building().shape).value();
    hero_ = world_.add_character({.position = {0, 0, 12}}).value();
    go(0, 0);
  }

  // Walks straight to a point of the plan, never leaving the ground.
  void go(double x, double z) {
    constexpr double speed = 4, dt = 1.0 / 60;
    for (int tick = 0; tick < 600; ++tick) {
      const Vec3 way = {x - position().x, 0, z - position().z};
      if (length(way) < speed * dt) return;
      const CharacterMove3 move =
          world_.move(hero_, {.velocity = normalized(way) * speed}, dt).value();
      ASSERT_TRUE(move.grounded) << "on the way to " << x << ", " << z << " at height "
                                 << move.position.y;
    }
    FAIL() << "stopped at " << position().x << ", " << position().z << " short of " << x << ", "
           << z;
  }

  // Back along the corridor, to show that the floor itself was reached.
  void expect_in_corridor_at(double height) {
    go(position().x, 0);
    go(0, 0);
    EXPECT_NEAR(position().y, height, 0.03);
  }

  [[nodiscard]] Vec3 position() const { return world_.state(hero_)->position; }

 private:
  World3 world_;
  CharacterId hero_;
};

TEST_F(Building, StraightStairsLeadToTheTopFloor) {
  go(-8, 0);
  go(-8, -5);
  for (int flight = 0; flight < 2; ++flight) {
    go(-11, -5);
    go(-11, -7);
    go(-4.7, -7);
    go(-4.7, -5);
  }
  go(-8, -5);
  expect_in_corridor_at(top_floor);
}

TEST_F(Building, SpiralLeadsToTheTopFloor) {
  go(6.5, 0);
  go(6.5, 2.5);
  for (int heading = 225; heading <= 225 + 2 * 360; heading += 15) {
    const Vec3 point = Vec3{8.9, 0, 4.9} + forward(heading) * 1.4;
    go(point.x, point.z);
  }
  go(6.5, 2.5);
  expect_in_corridor_at(top_floor);
}

TEST_F(Building, RampsLeadToTheTopFloor) {
  for (int flight = 0; flight < 2; ++flight) {
    go(16.5, 0);
    go(16.5, -8.8);
    go(13.5, -8.8);
    go(13.5, 0);
  }
  expect_in_corridor_at(top_floor);
}

TEST(SpawnPoints, AreFreeAndGroundedInEitherWinding) {
  for (const char* name : {"building.obj", "ruins.obj"}) {
    app::Level level = app::open_level(app::bundled_level(name));
    for (int winding = 0; winding < 2; ++winding) {
      for (TriangleIndices& triangle : level.mesh.triangles) std::swap(triangle[0], triangle[1]);
      World3 world;
      world.add(level.shape).value();
      const std::vector<Vec3> points = app::find_spawn_points(level, {}, 300, 1);
      ASSERT_EQ(points.size(), 300U);
      for (const Vec3& point : points) {
        EXPECT_FALSE(
            world.overlap_any(Capsule3{point + Vec3{0, 0.3, 0}, point + Vec3{0, 1.5, 0}, 0.299}));
        EXPECT_TRUE(
            world.state(world.add_character({.position = point, .layers = 0}).value())->grounded);
      }
    }
  }
}

TEST(SpawnPoints, CoverEveryFloor) {
  const std::vector<Vec3> points = app::find_spawn_points(building(), {}, 1000, 1);
  for (int floor = 0; floor <= 3; ++floor) {
    const auto on_floor = [floor](Vec3 point) {
      return std::abs(point.y - ground_floor - floor * storey) < 0.03;
    };
    EXPECT_GT(std::count_if(points.begin(), points.end(), on_floor), 80) << floor;
  }
}

TEST(Storeys, EachGetsAViewAndOpenGroundIsNotCut) {
  std::vector<app::Headroom> hills, house;
  for (int i = 0; i < 100; ++i) {
    hills.push_back({0.3 * i, unlimited});
    house.insert(house.end(), {{0, 3}, {3.25, 6}, {6.5, unlimited}});
  }
  house.push_back({1.5, 3});  // On the stairs.
  EXPECT_EQ(app::choose_cuts(hills), std::vector{unlimited});
  EXPECT_EQ(app::choose_cuts({}), std::vector{unlimited});
  EXPECT_EQ(app::choose_cuts(house), (std::vector{1.25, 4.5, unlimited}));
}

}  // namespace
}  // namespace surefoot::test
