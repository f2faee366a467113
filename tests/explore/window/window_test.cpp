// The real program in a real window. Each step waits for a stable state, so timing does not matter.
#include <memory>

#include <stb_image.h>

#include "explore/play.hpp"
#include "explore/window/drop_file.hpp"

namespace surefoot::test {
namespace {

struct Picture {
  explicit Picture(const std::filesystem::path& file)
      : bytes(stbi_load(file.c_str(), &width, &height, nullptr, 3), stbi_image_free) {}

  [[nodiscard]] Vec3 at(int x, int y) const {
    const unsigned char* pixel = bytes.get() + 3 * static_cast<std::ptrdiff_t>(y * width + x);
    return {1.0 * pixel[0], 1.0 * pixel[1], 1.0 * pixel[2]};
  }

  int width = 0, height = 0;
  std::unique_ptr<unsigned char, void (*)(void*)> bytes;
};

class ExplorerWindow : public ScratchFiles {
 protected:
  void open(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program("surefoot-explore"));
    explorer = &display.open(arguments, folder);
  }

  testing::AssertionResult title_gets(const std::string& words) {
    std::string title;
    if (display.wait_until([&] { return (title = display.title()).find(words) != title.npos; })) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the title is " << title << "\n" << explorer->err();
  }

  testing::AssertionResult says(const std::string& words) {
    const auto said = [&] { return explorer->out() + explorer->err(); };
    if (display.wait_until([&] { return said().find(words) != std::string::npos; })) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "it said: " << said();
  }

  VirtualDisplay display{800, 600};
  Process* explorer = nullptr;
};

TEST_F(ExplorerWindow, WalksUpTheStairsJumpsFliesAndReadsACoordinate) {
  open({"--size", "320x200", "--no-panels"});
  ASSERT_TRUE(title_gets("playground: walking at -5.00, 0.00, -17.00 on ground"));
  display.press("r");
  ASSERT_TRUE(says("Recording."));
  // The stairs lead to a landing, where a ledge is too high to step onto. A post ends that.
  display.key_down("w");
  ASSERT_TRUE(title_gets("-5.00, 2.00, -0.30 on landing"));
  display.press("space");
  ASSERT_TRUE(title_gets("-5.00, 2.70, 1.30 on ledge"));
  display.key_up("w");

  display.press("f");
  ASSERT_TRUE(title_gets("flying at -5.00, 4.36, 1.30"));
  display.key_down("space");
  ASSERT_TRUE(
      display.wait_until([&] { return display.title().find("4.36") == std::string::npos; }));
  display.key_up("space");
  display.move_mouse_to(160, 100);
  display.click();
  // The first mouse movement after capture may be lost.
  ASSERT_TRUE(display.wait_until([&] {
    display.move_mouse_by(40, 0);
    return display.title().find("heading 0,") == std::string::npos;
  }));
  for (int i = 0; i < 10; ++i) display.move_mouse_by(0, 90);  // Straight down.
  ASSERT_TRUE(title_gets("pitch -90"));
  display.press("x");
  ASSERT_TRUE(says("Copied"));
  Vec3 point;
  ASSERT_EQ(std::sscanf(explorer->out().c_str(), "%lf, %lf, %lf", &point.x, &point.y, &point.z), 3);
  EXPECT_LT(distance(point, {-5, 2.7, 1.3}), 0.002);

  display.press("f");
  ASSERT_TRUE(title_gets("walking at -5.00, 2.70, 1.30 on ledge"));
  // Quitting saves the recording, and its replay ends on the ledge too.
  display.press("Escape");
  display.key_down("ctrl+q");
  ASSERT_EQ(explorer->wait(), 0) << explorer->err();
  Process replay({program("surefoot"), "run", "recording-1.json", "--every", "1000000"}, "",
                 folder);
  ASSERT_EQ(replay.wait(), 0) << replay.err();
  EXPECT_NE(replay.out().find(",0,-5,2.700"), std::string::npos) << replay.out();
}

TEST_F(ExplorerWindow, OpensADroppedFileReloadsItAndFliesToALeak) {
  write("yard.obj", obj_yard());
  open({"yard.obj", "--size", "320x200", "--start", "-2,0,1", "--look", "0,0"});
  ASSERT_TRUE(title_gets("yard.obj: walking at -2.00, 0.00, 1.00 on floor"));
  display.key_down("Up");
  ASSERT_TRUE(title_gets("-2.00, 0.00, 3.70"));
  display.key_up("Up");
  write("yard.obj", obj_yard() + obj_box("rug", {{-3, 0, 3}, {-1, 0.1, 4}}));
  ASSERT_TRUE(title_gets("-2.00, 0.10, 3.70 on rug"));

  const auto file = write("holed.obj", obj_yard(1, {}, true));
  ASSERT_TRUE(drop_file(display.name(), std::stoul(display.xdotool({"getwindowfocus"})), file));
  ASSERT_TRUE(title_gets("holed.obj: walking"));
  display.press("n");
  ASSERT_TRUE(says("The audit found 1 leak"));
  display.press("n");
  ASSERT_TRUE(says(", leak: "));
  ASSERT_TRUE(title_gets("flying"));
}

TEST_F(ExplorerWindow, ThePanelsTuneTheCharacterAndCopyIt) {
  write("yard.obj", obj_yard());
  open({"yard.obj", "--size", "420x520", "--start", "1.5,0,0", "--look", "0,0"});
  ASSERT_TRUE(title_gets("on floor"));
  display.key_down("w");
  ASSERT_TRUE(title_gets("1.50, 0.00, 0.70"));  // At the crate.
  // Clicks the header "Character", far along the slider "Step", and "Copy as C++".
  for (const auto& [x, y] : {std::pair(60, 124), {125, 250}, {60, 443}}) {
    display.move_mouse_to(x, y);
    display.click();
  }
  ASSERT_TRUE(says("def.step = 1."));
  ASSERT_TRUE(title_gets("1.50, 0.00, 3.70"));
}

TEST_F(ExplorerWindow, SavesItsLastFrame) {
  // A floor and a steep slope, far from the origin, under the sky.
  write("hill.obj",
        "v 1e7 0 -9\nv 10000018 0 -9\nv 10000018 0 4\nv 1e7 0 4\nv 1e7 3 5\nv 10000018 3 5\n"
        "f 1 2 3 4\nf 4 3 6 5\n");
  Process& run = display.start(
      {program("surefoot-explore"), "hill.obj", "--frames", "2", "--screenshot", "a.png", "--size",
       "300x240", "--start", "10000009,0,0", "--look", "0,0", "--no-panels", "--show", "slopes"},
      folder);
  ASSERT_EQ(run.wait(), 0) << run.err();
  const Picture picture(folder / "a.png");
  ASSERT_TRUE(picture.width == 300 && picture.height == 240);
  const Vec3 sky = picture.at(4, 4), slope = picture.at(100, 130), floor = picture.at(100, 230);
  EXPECT_GT(sky.z, sky.x + 50);
  EXPECT_GT(slope.x, slope.y + 50);
  EXPECT_GT(floor.y, floor.x + 50);
}

using ExplorerProgram = ScratchFiles;

TEST_F(ExplorerProgram, WithoutADisplaySaysSo) {
  Process run({program("surefoot-explore"), "--frames", "1", "--screenshot", "a.png"}, "", folder);
  EXPECT_EQ(run.wait(), 1);
  EXPECT_TRUE(run.err().starts_with("surefoot-explore: there is no display")) << run.err();
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(ExplorerProgram, RefusesBadOptions) {
  for (const char* option : {"--size=9", "--size=1x1", "--start=1,2", "--show=all", "--frames=-1",
                             "--screenshot=level.obj", "--finding=1", "--units=0"}) {
    Process run({program("surefoot-explore"), option}, "", folder);
    EXPECT_EQ(run.wait(), 2) << option;
  }
}

}  // namespace
}  // namespace surefoot::test
