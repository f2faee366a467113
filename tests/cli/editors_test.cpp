// The commands on LDtk projects and brush maps.
#include "cli/program.hpp"
#include "support/editor_files.hpp"

namespace surefoot::test {
namespace {

using Editors = ProgramTest;

TEST_F(Editors, InfoSaysWhichValuesOfAnLdtkProjectBlock) {
  write("rooms.ldtk", ldtk_rooms);
  const app::JsonValue info = json({"info", "rooms.ldtk"});
  EXPECT_EQ(info.at("kind").text(), "ldtk");
  for (const auto& [key, value] :
       {std::pair{"levels", 2}, {"nonempty_cells", 3}, {"entities", 1}, {"solid_cells", 2}}) {
    EXPECT_EQ(info.at(key).number(), value) << key;
  }
  const std::string text = surefoot({"info", "rooms.ldtk", "--level", "West"}).out;
  for (const char* part : {R"(value "rock": its layer's name "Collisions")",
                           R"(value "ladder": its name)", R"("East": left out)"}) {
    EXPECT_NE(text.find(part), std::string::npos) << text;
  }
  expect_failure({"info", "rooms.ldtk", "--level", "Wset"}, 1, {"rooms.ldtk", "\"West\""});
}

TEST_F(Editors, AHordeCrossesABakedLdtkWorld) {
  write("rooms.ldtk", ldtk_rooms);
  ASSERT_EQ(surefoot({"bake", "rooms.ldtk", "-o", "rooms.baked"}).exit_code, 0);
  const auto hash_on = [&](const char* file) {
    return json({"horde", file, "--units", "4", "--ticks", "30"}).at("hash").text();
  };
  EXPECT_EQ(hash_on("rooms.baked"), hash_on("rooms.ldtk"));
}

TEST_F(Editors, ABrushMapIsCountedBakedWalkedAndAudited) {
  write("yard.map", brush_yard);
  const app::JsonValue info = json({"info", "yard.map", "--scale", "0.5"});
  EXPECT_EQ(info.at("kind").text(), "brushes");
  EXPECT_EQ(info.at("entities").number(), 2);
  EXPECT_EQ(info.at("brushes").number(), 1);
  EXPECT_EQ(info.at("volume").number(), 256 * 256 * 16);
  EXPECT_EQ(info.at("blocks").list().at(0).at("reason").text(), "ordinary brushes");

  ASSERT_EQ(surefoot({"bake", "yard.map", "--scale", "0.03125", "-o", "yard.baked"}).exit_code, 0);
  EXPECT_EQ(
      json({"walk", "yard.baked", "--characters", "2"}).at("hash").text(),
      json({"walk", "yard.map", "--characters", "2", "--scale", "0.03125"}).at("hash").text());
  EXPECT_NE(surefoot({"walk", "yard.map", "--characters", "1"}).err.find("--scale 0.03125"),
            std::string::npos);
  // The floor has no walls, so players fall off it.
  EXPECT_EQ(surefoot({"audit", "yard.map", "--scale", "0.03125"}).exit_code, 3);
}

}  // namespace
}  // namespace surefoot::test
