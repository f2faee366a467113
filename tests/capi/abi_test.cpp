// The C structs keep their layout, and fields added since the first release reach C++.
#include <cstddef>
#include <vector>

#include <gtest/gtest.h>
#include <surefoot/surefoot.h>

namespace surefoot::test {
namespace {

// Programs that are already built rely on these. A new field takes bytes from `reserved`.
TEST(Abi, TheLayoutIsThatOfTheSoname) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "the figures are for 64 bits";
  const std::vector<std::size_t> sizes = {sizeof(sft_feel),           sizeof(sft2_character_def),
                                          sizeof(sft3_character_def), sizeof(sft2_input),
                                          sizeof(sft3_input),         sizeof(sft2_touch),
                                          sizeof(sft3_touch),         sizeof(sft2_state),
                                          sizeof(sft3_state),         sizeof(sft2_outcome),
                                          sizeof(sft3_outcome),       sizeof(sft2_body_def),
                                          sizeof(sft3_body_def),      sizeof(sft_event),
                                          sizeof(sft_events),         sizeof(sft_filter),
                                          sizeof(sft2_hit),           sizeof(sft3_hit),
                                          sizeof(sft2_unit_def),      sizeof(sft2_flow_field_def),
                                          sizeof(sft2_level_options), sizeof(sft3_level_options),
                                          sizeof(sft3_mesh_def),      sizeof(sft3_height_field_def),
                                          sizeof(sft2_chain_def),     sizeof(sft2_tile_grid_def),
                                          sizeof(sft2_surface),       sizeof(sft3_surface),
                                          sizeof(sft2_order),         sizeof(sft2_order_info),
                                          sizeof(sft_arrival)};
  EXPECT_EQ(sizes, (std::vector<std::size_t>{192, 512, 512, 96,  96, 96,  96,  704, 704, 1360, 1360,
                                             128, 152, 56,  40,  48, 112, 136, 128, 120, 96,   96,
                                             128, 136, 96,  128, 88, 96,  112, 152, 56}));
  const std::vector<std::size_t> navigation = {
      sizeof(sft3_nav_settings), sizeof(sft3_nav_link),   sizeof(sft3_nav_zone),
      sizeof(sft3_waypoint),     sizeof(sft3_nav_point),  sizeof(sft3_nav_walk_end),
      sizeof(sft3_heading),      sizeof(sft3_nav_corner), sizeof(sft3_agent_def),
      sizeof(sft3_agent_info),   sizeof(sft3_order),      sizeof(sft3_order_info)};
  EXPECT_EQ(navigation,
            (std::vector<std::size_t>{616, 104, 128, 152, 48, 80, 168, 56, 104, 272, 120, 168}));
  // A field that is put in before the last one would move it.
  const std::vector<std::size_t> offsets = {offsetof(sft_feel, air_jumps),
                                            offsetof(sft2_character_def, max_push_speed),
                                            offsetof(sft3_character_def, max_push_speed),
                                            offsetof(sft2_input, mode),
                                            offsetof(sft3_input, mode),
                                            offsetof(sft2_state, frame_velocity),
                                            offsetof(sft3_state, frame_velocity),
                                            offsetof(sft2_body_def, event_units),
                                            offsetof(sft2_unit_def, passes_through),
                                            offsetof(sft2_flow_field_def, stop_if_unreachable)};
  EXPECT_EQ(offsets, (std::vector<std::size_t>{64, 320, 328, 36, 44, 528, 544, 64, 64, 56}));
}

class CCharacter : public testing::Test {
 protected:
  CCharacter() { sft2_add_character(world, &def, &hero); }
  ~CCharacter() override {
    sft2_world_destroy(world);
    sft_set_log_callback(sft_log_to_stderr, nullptr);
  }

  sft2_world* world = sft2_world_create();
  sft2_character_def def = sft2_default_character();
  sft_id hero = 0;
};

TEST_F(CCharacter, KeepsTheLaterSettings) {
  def.feel.air_jumps = 2;
  def.feel.wall_jump_speed = 7;
  def.ledge_catch = 0.25;
  def.pushable = true;
  def.max_push_speed = 3;
  ASSERT_EQ(sft2_set_settings(world, hero, &def), SFT_OK);
  sft2_character_def read;
  ASSERT_EQ(sft2_get_settings(world, hero, &read), SFT_OK);
  EXPECT_EQ(read.feel.air_jumps, 2U);
  EXPECT_EQ(read.feel.wall_jump_speed, 7);
  EXPECT_EQ(read.ledge_catch, 0.25);
  EXPECT_TRUE(read.pushable && !read.constant_speed);
  EXPECT_EQ(read.max_push_speed, 3);

  def.max_push_speed = 0;
  ASSERT_EQ(sft2_set_settings(world, hero, &def), SFT_OK);
  sft2_get_settings(world, hero, &read);
  EXPECT_EQ(read.max_push_speed, SFT_UNLIMITED);
}

TEST_F(CCharacter, RefusesWhatOnlyALaterReleaseKnows) {
  def.feel.reserved[5] = 1;
  EXPECT_EQ(sft2_set_settings(world, hero, &def), SFT_INVALID_ARGUMENT);
  sft2_input input = {};
  input.mode = 256;  // As a byte it would be `SFT_WALK`.
  EXPECT_EQ(sft2_move_all(world, &hero, &input, 1, 0.1, nullptr, nullptr), SFT_INVALID_ARGUMENT);
  EXPECT_STREQ(sft_error_message(), "mode is not an sft_move_mode");
  EXPECT_EQ(sft_error_index(), 0);
}

TEST_F(CCharacter, MisuseIsLoggedOnce) {
  std::vector<sft_status> logged;
  sft_set_log_callback(
      [](void* list, sft_status status, const char*) {
        static_cast<std::vector<sft_status>*>(list)->push_back(status);
      },
      &logged);
  const sft2_input input = {};
  sft2_vec position;
  const sft_id nobody = 0;
  sft2_move(world, hero, &input, 0.1, nullptr);
  sft2_move(world, hero, nullptr, 0.1, nullptr);
  sft2_character_positions(world, &nobody, 1, &position);
  sft_set_log_callback(nullptr, nullptr);
  sft2_move(world, hero, nullptr, 0.1, nullptr);
  EXPECT_EQ(logged, (std::vector{SFT_INVALID_ARGUMENT, SFT_STALE_HANDLE}));
}

}  // namespace
}  // namespace surefoot::test
