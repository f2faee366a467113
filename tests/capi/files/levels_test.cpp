#include "capi/owned.hpp"
#include "support/editor_files.hpp"
#include "support/scratch_files.hpp"

namespace surefoot::test {
namespace {

TEST(CLevels, OneIn3DTakesItsOptions) {
  const char* const all[] = {"*", nullptr};
  const auto floor_with = [](const sft3_level_options& options) {
    Owned<sft3_level, sft3_level_destroy> level;
    const CWorld3 world(sft3_world_create());
    sft3_hit hit = {};
    EXPECT_EQ(sft3_load_level(LEVELS_FOLDER "/building.obj", &options, level.out()), SFT_OK)
        << sft_error_message();
    sft3_add_level(world, level, nullptr, nullptr);
    sft3_floor_under(world, {0, 999, 0}, nullptr, &hit);
    return hit.point.y;
  };
  const double roof = floor_with({});
  EXPECT_GT(roof, 3);
  EXPECT_DOUBLE_EQ(floor_with({2, false, nullptr, nullptr}), 2 * roof);
  EXPECT_NE(floor_with({0, true, nullptr, nullptr}), roof);
  EXPECT_EQ(floor_with({0, false, nullptr, all}), 0);
}

TEST(CLevels, AMapHasItsGridAndMarkers) {
  Owned<sft2_level, sft2_level_destroy> level;
  const CWorld2 world(sft2_world_create());
  sft_id grid = 0;
  OK(sft2_load_level(LEVELS_FOLDER "/zombeesh/valley.tmx", nullptr, level.out()));
  OK(sft2_add_level(world, level, nullptr, &grid));
  OK(sft2_set_tile(world, grid, 1, 1, SFT_TILE_SOLID));

  std::size_t markers = 0;
  for (std::size_t i = 0; const sft2_item* item = sft2_level_item(level, i); ++i) {
    if (item->kind != SFT_MARKER || markers++ > 0) continue;
    EXPECT_EQ(sft2_level_marker(level, *item->name != 0 ? item->name : item->class_name), item);
  }
  EXPECT_GT(markers, 0U);
  EXPECT_EQ(sft2_level_marker(level, "no such place"), nullptr);
}

TEST(CLevels, AMapsWarningsAreItems) {
  const auto warnings_with = [](const char* solid) {
    const char* const names[] = {solid, nullptr};
    sft2_level_options options = {};
    options.solid = names;
    Owned<sft2_level, sft2_level_destroy> level;
    EXPECT_EQ(sft2_load_level(LEVELS_FOLDER "/fortress.txt", &options, level.out()), SFT_OK);
    std::string all;
    for (std::size_t i = 0; const sft2_item* item = sft2_level_item(level, i); ++i) {
      if (item->kind == SFT_DATA && std::string(item->class_name) == "warning") all += item->name;
    }
    return all;
  };
  EXPECT_EQ(warnings_with("#"), "");
  EXPECT_TRUE(warnings_with("?").starts_with("nothing is solid"));
}

using CEditorFiles = ScratchFiles;

TEST_F(CEditorFiles, AnLdtkLevelIsChosenByName) {
  sft2_level_options options = {};
  options.level = "East";
  Owned<sft2_level, sft2_level_destroy> level;
  OK(sft2_load_level(write("rooms.ldtk", ldtk_rooms).string().c_str(), &options, level.out()));
  EXPECT_EQ(sft2_level_marker(level, "Chest")->pose.position.x, 1.5);
  const sft2_item* layer = sft2_level_item(level, 1);
  EXPECT_EQ(layer->kind, SFT_LAYER);
  EXPECT_STREQ(layer->class_name, "IntGrid");
  EXPECT_EQ(layer->data_size, (4U + 6U) * 4U);
}

TEST_F(CEditorFiles, ABrushMapHasItsSolidsAndMarkers) {
  Owned<sft3_level, sft3_level_destroy> level;
  const CWorld3 world(sft3_world_create());
  OK(sft3_load_level(write("yard.map", brush_yard).string().c_str(), nullptr, level.out()));
  OK(sft3_add_level(world, level, nullptr, nullptr));
  sft3_hit hit = {};
  sft3_floor_under(world, sft3_level_marker(level, "info_player_start")->pose.position, nullptr,
                   &hit);
  EXPECT_NEAR(hit.distance, 24, 1e-6);
}

TEST(CLevels, ARefusalNamesTheFile) {
  sft3_level* level = nullptr;
  EXPECT_EQ(sft3_load_level("nö/such.obj", nullptr, &level), SFT_BAD_FILE);
  EXPECT_TRUE(std::string(sft_error_message()).starts_with("nö/such.obj: "));
  EXPECT_EQ(sft3_open_baked("SFOOTLV3", 8, &level), SFT_BAD_DATA);
  EXPECT_EQ(level, nullptr);
}

}  // namespace
}  // namespace surefoot::test
