// The same game through C and through C++ must store the same bytes.
#include "capi/owned.hpp"
#include "support/stored_bytes.hpp"

#include <surefoot/surefoot.hpp>

namespace surefoot::test {
namespace {

constexpr double dt = 1.0 / 60;

template <class World, class Store>
Bytes stored_by(const World& world, Store store) {
  std::size_t size = 0;
  store(world, nullptr, 0, &size);
  Bytes bytes(size);
  store(world, bytes.data(), size, &size);
  return bytes;
}

class Twins3 : public testing::Test {
 protected:
  // Every setting differs from its default and from the others, so none can be dropped or swapped.
  void SetUp() override {
    CShape3 shape;
    OK(sft3_make_box({{-20, -1, -20}, {20, 0, 20}}, shape.out()));
    const sft3_body_def floor = {
        {{1, 0, 2}, sft3_rotation_by({0, 1, 0}, 30)}, 7, 5, false, true, 0xf0000000, 0.25};
    OK(sft3_add(c, shape, &floor, &ground));
    cpp.add(Box3{{-20, -1, -20}, {20, 0, 20}},
            {{{1, 0, 2}, rotation({0, 1, 0}, 30)}, 5, 7, false, {true, 0xf0000000, 0.25}});
    OK(sft3_make_cylinder({3, 1, 0}, 1, 2, shape.out()));
    OK(sft3_add(c, shape, nullptr, nullptr));
    cpp.add(Cylinder{{3, 1, 0}, 1, 2});

    const sft3_character_def def = {
        {0, 0, 0.1}, 0.4,       1.7,      0.3,       45,
        18,          9,         25,       {0, 2, 0}, {40, 0.5, 0.6, 0.2, 0.11, 0.12, 0.13},
        9,           SFT_ROUND, 1U << 30, 0xff,      false};
    OK(sft3_add_character(c, &def, &hero));
    twin = *cpp.add_character({{0, 0, 0.1},
                               0.4,
                               1.7,
                               0.3,
                               45,
                               18,
                               9,
                               25,
                               {0, 2, 0},
                               CharacterShape3::ellipsoid,
                               false,
                               {40, 0.5, 0.6, 0.2, 0.11, 0.12, 0.13},
                               1U << 30,
                               0xff,
                               9});
  }

  bool agree() const { return stored_by(c, sft3_store) == stored(cpp); }

  CWorld3 c{sft3_world_create()};
  World3 cpp;
  sft_id ground = 0, hero = 0;
  CharacterId twin;
};

TEST_F(Twins3, MoveAlike) {
  int jumps = 0, touches = 0;
  for (int tick = 0; tick < 120; ++tick) {
    const sft3_input input = {{4, 0, 0}, 0, tick % 50 == 5 ? 1.0 : 0, tick % 50 > 9, false};
    sft3_outcome got;
    OK(tick % 2 == 0 ? sft3_move(c, hero, &input, dt, &got)
                     : sft3_move_all(c, &hero, &input, 1, dt, nullptr, &got));
    const CharacterMove3 want =
        *cpp.move(twin, {{4, 0, 0}, 0, input.jump_height, tick % 50 <= 9}, dt);
    ASSERT_EQ(Vec3(got.state.position), want.position);
    ASSERT_EQ(Vec3(got.state.velocity), want.velocity);
    ASSERT_EQ(
        std::tie(got.state.grounded, got.jumped, got.landed, got.landing_speed, got.touch_count),
        std::tie(want.grounded, want.jumped, want.landed, want.landing_speed, want.touch_count));
    ASSERT_EQ(Vec3(got.touches[0].normal), want.touch_list[0].normal);
    jumps += got.jumped ? 1 : 0;
    touches += static_cast<int>(got.touch_count);
  }
  EXPECT_EQ(jumps, 3);
  EXPECT_GT(touches, 10);
  EXPECT_TRUE(agree());
}

TEST_F(Twins3, ChangeAlike) {
  const BodyId floor = cpp.floor_under({0, 1, 5})->body;
  sft3_character_def def;
  OK(sft3_get_settings(c, hero, &def));
  OK(sft3_set_settings(c, hero, &def));
  cpp.set_settings(twin, *cpp.settings(twin));
  OK(sft3_set_height(c, hero, 1.1));
  cpp.set_height(twin, 1.1);
  OK(sft3_teleport(c, hero, {-3, 2, 1}));
  cpp.teleport(twin, {-3, 2, 1});
  OK(sft3_set_velocity(c, hero, {1, 2, 3}));
  cpp.set_velocity(twin, {1, 2, 3});
  OK(sft3_add_velocity(c, hero, {4, 0, 0}));
  cpp.add_velocity(twin, {4, 0, 0});
  OK(sft3_teleport_body(c, ground, {{0, -2, 0}, {}}));
  cpp.teleport_body(floor, {{0, -2, 0}});
  OK(sft3_move_body(c, ground, {{0, -1, 0}, {}}, dt));
  cpp.move_body(floor, {{0, -1, 0}}, dt);
  OK(sft3_set_layers(c, ground, 6));
  cpp.set_layers(floor, 6);
  OK(sft3_set_user_data(c, ground, 1ULL << 60));
  cpp.set_user_data(floor, 1ULL << 60);
  OK(sft3_set_events(c, hero, true, 3, 0.5));
  cpp.set_events(twin, {true, 3, 0.5});
  CShape3 ball;
  OK(sft3_make_ball({1, 2, 3}, 0.5, ball.out()));
  OK(sft3_set_shape(c, ground, ball));
  cpp.set_shape(floor, Sphere{{1, 2, 3}, 0.5});
  EXPECT_TRUE(agree());

  sft3_body_def body;
  OK(sft3_get_body(c, ground, &body));
  EXPECT_EQ(std::tie(body.pose.position.y, body.user_data, body.layers, body.contacts,
                     body.contact_margin),
            std::tuple(-1.0, 1ULL << 60, 6U, true, 0.25));
  OK(sft3_remove(c, ground));
  EXPECT_FALSE(sft3_contains(c, ground));
  EXPECT_EQ(sft3_body_count(c), 2U);
}

TEST_F(Twins3, GoBackByStateSnapshotOrBytes) {
  const sft3_input leap = {{-3, 0, 0}, 5, 0, false, false};
  OK(sft3_move(c, hero, &leap, dt, nullptr));
  cpp.move(twin, {{-3, 0, 0}, 5}, dt);
  sft3_state before;
  OK(sft3_get_state(c, hero, &before));
  const Owned<sft3_snapshot, sft3_snapshot_destroy> snapshot(sft3_snapshot_create());
  OK(sft3_save(c, snapshot));

  sft3_outcome moved, predicted;
  OK(sft3_move(c, hero, &leap, 0.1, &moved));
  OK(sft3_predict(c, hero, &before, &leap, 0.1, &predicted));
  EXPECT_EQ(Vec3(predicted.state.position), Vec3(moved.state.position));
  OK(sft3_set_state(c, hero, &before));
  sft3_vec position;
  OK(sft3_character_positions(c, &hero, 1, &position));
  EXPECT_EQ(Vec3(position), Vec3(before.position));
  EXPECT_FALSE(agree());
  OK(sft3_restore(c, snapshot));
  EXPECT_TRUE(agree());

  cpp.move(twin, {}, 1);
  const Bytes later = stored(cpp);
  OK(sft3_load(c, later.data(), later.size(), nullptr, 0));
  EXPECT_TRUE(agree());
  EXPECT_EQ(sft3_load(c, later.data(), later.size() - 1, nullptr, 0), SFT_BAD_DATA);
}

TEST_F(Twins3, SlideAndFindWallsAlike) {
  sft3_touch wall;
  OK(sft3_wall_beside(c, hero, 0.5, &wall));
  EXPECT_EQ(wall.body, 0U);
  sft3_outcome got;
  OK(sft3_move_and_slide(c, hero, {1.3, 0, -0.1}, dt, &got));
  EXPECT_EQ(Vec3(got.state.position), cpp.move_and_slide(twin, {1.3, 0, -0.1}, dt)->position);
  OK(sft3_wall_beside(c, hero, 0.5, &wall));
  EXPECT_TRUE(sft3_contains(c, wall.body) && wall.body != ground);
  EXPECT_EQ(Vec3(wall.normal), cpp.wall_beside(twin, 0.5)->normal);
  EXPECT_TRUE(agree());

  EXPECT_EQ(sft3_move_and_slide(c, hero, {1, 0, 0}, 0, nullptr), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(sft3_wall_beside(c, hero, -1, &wall), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(sft3_wall_beside(c, hero, 1, nullptr), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(sft3_wall_beside(c, ground, 1, &wall), SFT_STALE_HANDLE);
}

TEST_F(Twins3, HaveSurfacesAlike) {
  sft3_surface ice = sft3_default_surface(), belt = sft3_default_surface();
  ice.friction = 2;
  belt.velocity = {0, 0, -3};
  OK(sft3_set_material_surface(c, 0, &ice));
  cpp.set_material_surface(0, {.friction = 2});
  sft3_outcome got;
  const sft3_input run = {{-4, 0, 0}}, idle = {};
  OK(sft3_move(c, hero, &run, 0.5, &got));
  cpp.move(twin, {{-4, 0, 0}}, 0.5);
  EXPECT_NEAR(got.state.velocity.x, -1, 1e-9);

  OK(sft3_set_surface(c, ground, &belt));
  cpp.set_surface(cpp.state(twin)->ground.body, {.velocity = {0, 0, -3}});
  OK(sft3_move(c, hero, &idle, 0.5, &got));
  cpp.move(twin, {}, 0.5);
  EXPECT_NEAR(length(Vec3(got.state.frame_velocity)), 3, 1e-6);

  ice.friction = -1;
  belt.reserved[7] = 1;
  for (const sft3_surface* bad : std::initializer_list<const sft3_surface*>{&ice, &belt, nullptr}) {
    EXPECT_EQ(sft3_set_surface(c, ground, bad), SFT_INVALID_ARGUMENT);
    EXPECT_EQ(sft3_set_material_surface(c, 0, bad), SFT_INVALID_ARGUMENT);
  }
  EXPECT_TRUE(agree());
}

TEST_F(Twins3, PackAStateAlike) {
  const sft3_input leap = {{-3, 0, 0}, 5};
  sft3_outcome got;
  OK(sft3_move(c, hero, &leap, dt, &got));
  const PackedState want = pack_state(*cpp.move(twin, {{-3, 0, 0}, 5}, dt));
  std::size_t size = 0;
  OK(sft3_pack_state(&got.state, nullptr, 0, &size));
  ASSERT_EQ(size, want.size);
  Bytes bytes(size);
  OK(sft3_pack_state(&got.state, bytes.data(), size - 1, &size));
  EXPECT_EQ(bytes, Bytes(size));
  OK(sft3_pack_state(&got.state, bytes.data(), size, &size));
  EXPECT_EQ(bytes, Bytes(want.bytes().begin(), want.bytes().end()));

  sft3_state state;
  OK(sft3_unpack_state(bytes.data(), size, &state));
  OK(sft3_predict(c, hero, &state, &leap, 0.1, &got));
  EXPECT_EQ(Vec3(got.state.position), cpp.move(twin, {{-3, 0, 0}, 5}, 0.1)->position);
  sft2_state flat;
  EXPECT_NE(sft2_unpack_state(bytes.data(), size, &flat), SFT_OK);
  EXPECT_EQ(sft3_unpack_state(bytes.data(), size - 1, &state), SFT_BAD_DATA);
  EXPECT_EQ(sft3_unpack_state(nullptr, 0, &state), SFT_BAD_DATA);
}

TEST(Twins2, AMoverAndACrowdGoAlike) {
  const std::vector<Tile> tiles = {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0};
  const CWorld2 c(sft2_world_create());
  World2 cpp;
  CShape2 grid;
  sft_id map = 0, hero = 0, units[2];
  const sft2_tile_grid_def grid_def = {tiles.data(), 4, 3, {2, 3}, {0.5, 0}, nullptr, 0};
  OK(sft2_make_tile_grid(&grid_def, grid.out()));
  OK(sft2_add(c, grid, nullptr, &map));
  OK(sft2_set_tile(c, map, 2, 0, SFT_TILE_SOLID));
  cpp.set_tile(*cpp.add(*make_tile_grid({4, 3, tiles, {2, 3}, {0.5, 0}})), {2, 0}, tile::solid);
  std::uint16_t read = 0;
  OK(sft2_get_tile(c, map, 2, 0, &read));
  EXPECT_EQ(read, tile::solid);

  sft2_character_def def = sft2_default_character();
  def.position = {1, 1}, def.size = {0.5, 0.9}, def.nudge = 0.2, def.shape = SFT_CAPSULE;
  OK(sft2_add_character(c, &def, &hero));
  const CharacterId twin = *cpp.add_character(
      {.position = {1, 1}, .size = {0.5, 0.9}, .shape = CharacterShape2::capsule, .nudge = 0.2});
  const sft2_unit_def first = {{1, 2}, 0.3, {1, 0}, 8, 2, 1, 5, false};
  sft2_unit_def second = sft2_default_unit();
  OK(sft2_add_unit(c, &first, &units[0]));
  OK(sft2_add_unit(c, &second, &units[1]));
  OK(sft2_get_unit(c, units[1], &second));
  second.position = {2, 4}, second.holding = true;
  OK(sft2_set_unit(c, units[1], &second));
  const UnitId twins[] = {*cpp.add_unit({{1, 2}, 0.3, {1, 0}, 5, false, 2, 1, 8}),
                          *cpp.add_unit({})};
  cpp.set_unit(twins[1], {.position = {2, 4}, .holding = true});

  sft2_flow_field_def field_def = sft2_default_flow_field();
  field_def.region = {{0, 0}, {9, 9}};
  Owned<sft2_flow_field, sft2_flow_field_destroy> field;
  const sft2_vec goal = {8, 1};
  OK(sft2_make_flow_field(c, &field_def, field.out()));
  OK(sft2_flow_set_goals(field, &goal, 1, 0.5));
  OK(sft2_flow_set_cost(field, {{0, 6}, {3, 9}}, 4));
  OK(sft2_flow_update(field, c));
  FlowField flow = *make_flow_field(cpp, {{{0, 0}, {9, 9}}});
  flow.set_goal(goal, 0.5);
  flow.set_cost({{0, 6}, {3, 9}}, 4);
  flow.update(cpp);

  const CPool pool(sft_pool_create(2));
  sft2_vec at[2], wanted[2];
  Vec2 twins_at[2], twins_wanted[2];
  for (int tick = 0; tick < 400; ++tick) {
    const sft2_input input = {{3, 0.1}, 0, 0, false, false};
    OK(sft2_move(c, hero, &input, dt, nullptr));
    OK(sft2_unit_positions(c, units, 2, pool, at));
    OK(sft2_flow_velocities(field, at, 2, 3, pool, wanted));
    OK(sft2_set_wanted_velocities(c, units, 2, pool, wanted));
    OK(sft2_step_crowd(c, dt, pool));
    cpp.move(twin, {{3, 0.1}}, dt);
    cpp.unit_positions(twins, twins_at);
    flow.velocities(twins_at, 3, twins_wanted);
    cpp.set_wanted_velocities(twins, twins_wanted);
    cpp.step_crowd(dt);
  }
  EXPECT_LT(distance<2>(at[0], goal), 1);
  EXPECT_TRUE(stored_by(c, sft2_store) == stored(cpp));
  OK(sft2_unit_velocities(c, units, 2, nullptr, wanted));
  EXPECT_EQ(Vec2(wanted[0]), cpp.unit(twins[0])->velocity);
  EXPECT_EQ(sft2_unit_count(c), 2U);

  double way = 0;
  std::size_t count = 0;
  OK(sft2_flow_distance(field, {1, 8}, &way));
  EXPECT_EQ(way, flow.distance({1, 8}));
  OK(sft2_find_path(field, c, {1, 1}, goal, at, 2, &count));
  EXPECT_EQ(count, *flow.find_path(cpp, {1, 1}, goal, twins_at));
  EXPECT_EQ(Vec2(at[0]), twins_at[0]);
}

}  // namespace
}  // namespace surefoot::test
