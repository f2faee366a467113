// Shapes, queries, events and errors, through C.
#include <cmath>
#include <thread>

#include "capi/owned.hpp"

namespace surefoot::test {
namespace {

// Unit balls at X = 2, 4, ... 200, whose user data is their X.
class Balls : public testing::Test {
 protected:
  void SetUp() override {
    OK(sft3_make_ball({}, 1, ball.out()));
    sft3_body_def def = sft3_default_body();
    for (std::uint64_t x = 2; x <= 200; x += 2) {
      def.pose.position.x = static_cast<double>(def.user_data = x);
      OK(sft3_add(world, ball, &def, &last));
    }
  }

  CWorld3 world{sft3_world_create()};
  CShape3 ball;
  sft_id last = 0;
  const sft3_ray along = {{-1, 0, 0}, {1, 0, 0}, SFT_UNLIMITED};
  sft3_hit hit = {}, hits[128] = {};
  std::size_t count = 0;
  bool found = false;
};

TEST_F(Balls, MoveInOneCallOrNotAtAll) {
  OK(sft3_cast_ray(world, along, nullptr, &hit));
  sft_id bodies[] = {hit.body, 0};
  const sft3_pose poses[] = {{{0, 9, 0}, {}}, {{1, 0, 0}, {0, 1, 0, 0}}};
  EXPECT_EQ(sft3_move_bodies(world, bodies, poses, 2, 1), SFT_STALE_HANDLE);
  EXPECT_EQ(sft3_move_bodies(world, bodies, nullptr, 2, 1), SFT_INVALID_ARGUMENT);
  OK(sft3_cast_ray(world, along, nullptr, &hit));
  EXPECT_EQ(hit.body, bodies[0]);

  bodies[1] = last;
  OK(sft3_move_bodies(world, bodies, poses, 2, 1));
  OK(sft3_cast_ray(world, along, nullptr, &hit));
  EXPECT_EQ(std::tie(hit.body, hit.distance), std::tuple(last, 1.0));
}

TEST_F(Balls, AreMetByRays) {
  OK(sft3_cast_ray(world, along, nullptr, &hit));
  EXPECT_EQ(std::tie(hit.found, hit.user_data, hit.distance, hit.point.x, hit.normal.x),
            std::tuple(true, 2U, 2.0, 1.0, -1.0));
  OK(sft3_cast_ray_any(world, {{-1, 0, 0}, {1, 0, 0}, 1.5}, nullptr, &found));
  EXPECT_FALSE(found);
  OK(sft3_floor_under(world, {8, 5, 0}, nullptr, &hit));
  EXPECT_EQ(hit.point.y, 1);
  OK(sft3_floor_under(world, {8, 5, 3}, nullptr, &hit));
  EXPECT_FALSE(hit.found);

  OK(sft3_cast_ray_all(world, along, nullptr, hits, 90, &count));
  EXPECT_EQ(std::tie(count, hits[89].user_data, hits[90].found), std::tuple(100U, 180U, false));

  const sft3_ray rays[] = {along, {{NAN, 0, 0}, {1, 0, 0}, 1}, {{6, 3, 0}, {0, -1, 0}, 4}};
  EXPECT_EQ(sft3_cast_rays(world, rays, 3, nullptr, nullptr, hits), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(sft_error_index(), 1);
  EXPECT_EQ(std::tie(hits[0].found, hits[1].found, hits[2].fraction), std::tuple(true, false, 0.5));
}

TEST_F(Balls, AreMetByShapes) {
  const sft3_pose before = {{-2, 0, 0}, {}}, amid = {{5, 0, 0}, {}};
  OK(sft3_sweep(world, ball, before, {8, 0, 0}, nullptr, &hit));
  EXPECT_NEAR(hit.fraction, 0.25, 1e-6);
  OK(sft3_sweep_all(world, ball, before, {7, 0, 0}, nullptr, hits, 128, &count));
  EXPECT_EQ(count, 3U);
  OK(sft3_overlap_any(world, ball, amid, nullptr, &found));
  EXPECT_TRUE(found);
  OK(sft3_overlap_all(world, ball, amid, nullptr, nullptr, 0, &count));
  EXPECT_EQ(count, 2U);
  OK(sft3_nearest(world, ball, before, 9, nullptr, &hit));
  EXPECT_EQ(hit.distance, 2);
  sft_pair pairs[99];
  OK(sft3_overlapping_pairs(world, nullptr, nullptr, pairs, 99, &count));
  EXPECT_EQ(std::tie(count, pairs[98].b), std::tuple(99U, last));
}

TEST_F(Balls, AreFiltered) {
  std::uint64_t least = 198;
  sft_filter filter = sft_default_filter();
  filter.context = &least;
  filter.accept = [](void* context, sft_id, std::uint64_t x) {
    return x >= *static_cast<std::uint64_t*>(context);
  };
  OK(sft3_cast_ray_all(world, along, &filter, hits, 128, &count));
  EXPECT_EQ(count, 2U);
  filter.ignore = last;
  OK(sft3_cast_ray_all(world, along, &filter, hits, 128, &count));
  EXPECT_EQ(count, 1U);
  filter.mask = 2;
  OK(sft3_cast_ray_any(world, along, &filter, &found));
  EXPECT_FALSE(found);
}

TEST_F(Balls, AreReportedByATrigger) {
  sft3_body_def def = sft3_default_body();
  def.trigger = true, def.user_data = 1, def.pose.position.x = 201;
  sft_id trigger = 0;
  sft_events events;
  OK(sft3_add(world, ball, &def, &trigger));
  OK(sft3_remove(world, last));
  OK(sft3_add(world, ball, nullptr, &last));
  OK(sft3_teleport_body(world, last, def.pose));
  OK(sft3_collect_events(world, &events));
  ASSERT_GE(events.count, 1U);
  const sft_event& event = events.list[events.count - 1];
  EXPECT_EQ(std::tie(event.watcher, event.other, event.watcher_data, event.entered, event.trigger),
            std::tuple(trigger, last, 1U, true, true));
  EXPECT_TRUE(events.complete);
}

TEST_F(Balls, RefuseWithACodeAndAMessageForEachThread) {
  sft3_shape* made = ball;
  EXPECT_EQ(sft3_make_ball({}, -1, &made), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(made, nullptr);
  const std::string message = sft_error_message();
  EXPECT_NE(message.find("radius"), std::string::npos);
  std::thread([&] { EXPECT_EQ(sft3_remove(world, 0), SFT_STALE_HANDLE); }).join();
  EXPECT_EQ(sft_error_message(), message);

  sft3_character_def def = sft3_default_character();
  def.shape = 3;
  const sft3_ray* no_rays = nullptr;
  for (const sft_status status :
       {sft3_add_character(world, &def, &last), sft3_add(world, nullptr, nullptr, nullptr),
        sft3_cast_ray(nullptr, along, nullptr, &hit), sft3_cast_ray(world, along, nullptr, nullptr),
        sft3_cast_rays(world, no_rays, 1, nullptr, nullptr, hits),
        sft3_make_compound(&made, 1, &made), sft3_make_hull(nullptr, 4, &made),
        sft3_store(world, nullptr, 9, &count), sft2_step_crowd(nullptr, 1, nullptr)}) {
    EXPECT_EQ(status, SFT_INVALID_ARGUMENT);
  }
  EXPECT_EQ(sft3_body_count(world), 100U);
}

// What a ray that goes down at this place meets: its Y, or -1, and its material.
std::pair<double, std::uint32_t> top_of(const sft3_shape* shape, double x, double z) {
  const CWorld3 world(sft3_world_create());
  sft3_hit hit = {};
  sft3_add(world, shape, nullptr, nullptr);
  sft3_floor_under(world, {x, 99, z}, nullptr, &hit);
  return {hit.found ? std::round(hit.point.y * 1e6) / 1e6 : -1, hit.material};
}

TEST(CShapes, OfEachKindIn3D) {
  const std::uint32_t materials[] = {5, 6};
  const float corners[] = {0, 2, 0, 9, 0, 2, 4, 9, 4, 2, 0, 9};
  const std::uint16_t indices[] = {0, 1, 2};
  CShape3 shape, other;
  const sft3_mesh_def mesh = {corners, 3, 16, indices, 3, 2, materials, false, false};
  OK(sft3_make_mesh(&mesh, shape.out()));
  EXPECT_EQ(top_of(shape, 1, 1), std::pair(2.0, 5U));

  const double heights[] = {3, 3, 3, 3, 3, 3};
  const std::uint8_t holes[] = {1, 0};
  const sft3_height_field_def field = {heights, 3, 2, {2, 1}, {0, 1, 0}, holes, materials};
  OK(sft3_make_height_field(&field, shape.out()));
  EXPECT_EQ(top_of(shape, 1, 0.5).first, -1);
  EXPECT_EQ(top_of(shape, 3, 0.5), std::pair(4.0, 6U));

  const sft3_vec points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}, {0, 7, 0}};
  OK(sft3_make_hull(points, 4, other.out()));
  OK(sft3_make_scaled(other, {1, 2, 1}, shape.out()));
  OK(sft3_make_placed(shape, {{5, 1, 0}, {}}, other.out()));
  OK(sft3_make_oval({}, {1, 3, 1}, shape.out()));
  sft3_shape* const parts[] = {shape, other};
  CShape3 both;
  sft3_box bounds;
  OK(sft3_make_compound(parts, 2, both.out()));
  OK(sft3_shape_bounds(both, &bounds));
  EXPECT_EQ(std::tie(bounds.min.y, bounds.max.y, bounds.max.x), std::tuple(-3.0, 15.0, 6.0));
  OK(sft3_make_capsule({}, {0, 2, 0}, 0.5, shape.out()));
  EXPECT_EQ(top_of(shape, 0, 0).first, 2.5);
}

TEST(CShapes, OfEachKindIn2D) {
  const sft2_vec points[] = {{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
  const std::uint32_t materials[] = {1, 2, 3, 4, 5};
  const auto from_left = [](const sft2_shape* shape) {
    const CWorld2 world(sft2_world_create());
    sft2_hit hit = {};
    sft2_add(world, shape, nullptr, nullptr);
    sft2_cast_ray(world, {{-1, 0.5}, {1, 0}, 9}, nullptr, &hit);
    return std::pair(hit.distance, hit.material);
  };
  CShape2 shape, turned;
  sft2_chain_def chain = {points, 5, materials, false, false};
  OK(sft2_make_chain(&chain, shape.out()));
  EXPECT_EQ(from_left(shape), std::pair(5.0, 2U));
  chain.closed = true;
  OK(sft2_make_chain(&chain, shape.out()));
  EXPECT_EQ(from_left(shape), std::pair(1.0, 5U));
  OK(sft2_make_polygon(points, 5, shape.out()));
  OK(sft2_make_placed(shape, {{7, 0}, sft2_rotation_by(90)}, turned.out()));
  EXPECT_NEAR(from_left(turned).first, 4.75, 1e-9);

  const std::uint16_t tiles[] = {0, SFT_TILE_FIRST_CUSTOM};
  const sft2_tile_grid_def grid = {tiles, 2, 1, {}, {}, &shape.pointer, 1};
  OK(sft2_make_tile_grid(&grid, turned.out()));
  EXPECT_EQ(from_left(turned), std::pair(2.0, 8U));
}

}  // namespace
}  // namespace surefoot::test
