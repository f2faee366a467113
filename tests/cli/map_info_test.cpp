// `info` on 2D maps.
#include <stb_image.h>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

using MapInfo = ProgramTest;

const std::string town =
    R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="8">
<layer name="Ground"><data encoding="csv">1,2147483649</data></layer>
<group name="Up"><layer name="Houses"><data encoding="csv">2147483648,1</data></layer></group>
<objectgroup name="People"><object x="4" y="4"><point/></object></objectgroup></map>)";

TEST_F(MapInfo, CountsATiledMapAndWarnsIfNothingIsSolid) {
  write("town.tmx", town);
  const Output output = surefoot({"info", "town.tmx"});
  EXPECT_EQ(output.exit_code, 0);
  EXPECT_NE(output.err.find("town.tmx: nothing is solid"), std::string::npos);
  EXPECT_NE(output.err.find(R"("Ground", "Up", "Houses", "People")"), std::string::npos);
  EXPECT_NE(output.out.find("\"Houses\": 1 tile\n"), std::string::npos);

  const app::JsonValue info = json({"info", "town.tmx", "--solid", "houses"});
  EXPECT_EQ(info.at("kind").text(), "tiled");
  EXPECT_EQ(info.at("orientation").text(), "orthogonal");
  for (const auto& [key, value] : {std::pair{"width", 2},
                                   {"height", 1},
                                   {"tile_width", 16},
                                   {"tile_height", 8},
                                   {"nonempty_cells", 3},
                                   {"objects", 1},
                                   {"solid_cells", 1}}) {
    EXPECT_EQ(info.at(key).number(), value) << key;
  }
}

TEST_F(MapInfo, SaysWhatBlocksAndWhatWasLeftOut) {
  write("town.tmx", town);
  const std::string text = surefoot({"info", "town.tmx", "--solid", "Up"}).out;
  EXPECT_NE(text.find(R"(1 tile of "Houses" (group name "Up"))"), std::string::npos) << text;
  EXPECT_NE(text.find(R"(2 tiles of "Ground" (not marked))"), std::string::npos) << text;

  const app::JsonValue info = json({"info", "town.tmx", "--solid", "Up"});
  const app::JsonValue rule = info.at("blocks").list().at(0);
  EXPECT_EQ(rule.at("layer").text(), "Houses");
  EXPECT_EQ(rule.at("reason").text(), R"(group name "Up")");
  EXPECT_EQ(rule.at("tiles").number(), 1);
  EXPECT_EQ(info.at("left_out").list().at(1).at("objects").number(), 1);
}

TEST_F(MapInfo, CountsAGrid) {
  write("cave.txt", "###\n#P.\n");
  const app::JsonValue info = json({"info", "cave.txt", "--passable", "P"});
  EXPECT_EQ(info.at("kind").text(), "grid");
  EXPECT_EQ(info.at("width").number(), 3);
  EXPECT_EQ(info.at("height").number(), 2);
  EXPECT_EQ(info.at("solid_cells").number(), 4);
}

TEST_F(MapInfo, DrawsWhatIsSolid) {
  write("town.tmx", town);
  ASSERT_EQ(surefoot({"info", "town.tmx", "--solid", "Houses", "--picture", "town.png"}).exit_code,
            0);
  const std::string png = read("town.png");
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> grey(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &width, &height, nullptr, 1),
      stbi_image_free);
  ASSERT_TRUE(grey);
  EXPECT_NEAR(width, 4 * height, 60);
  EXPECT_GT(grey.get()[height / 2 * width + width / 4], 240);
  EXPECT_LT(grey.get()[height / 2 * width + width * 3 / 4], 80);
}

TEST_F(MapInfo, RefusesBadMapsAndOptionsOfTheWrongKind) {
  write("town.tmx", town);
  write("ragged.csv", "1,1,1\n1,0\n1,1,1\n");
  write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  expect_failure({"info", "ragged.csv", "--picture", "a.png"}, 1, {"ragged.csv", "line 2"});
  expect_failure({"info", "town.tmx", "--solid", "Huoses"}, 1, {"Huoses", "\"Houses\""});
  expect_failure({"info", "town.tmx", "--scale", "2"}, 2, {"--scale"});
  expect_failure({"info", "a.obj", "--picture", "a.png"}, 2, {"2D maps"});
  EXPECT_EQ(files(), (Words{"a.obj", "ragged.csv", "town.tmx"}));
}

}  // namespace
}  // namespace surefoot::test
