// Usage, `info` and `walk`.
#include <surefoot/runtime.hpp>

#include "cli/program.hpp"
#include "common/level.hpp"

namespace surefoot::test {
namespace {

using Usage = ProgramTest;
using Info = ProgramTest;
using Walk = ProgramTest;
using Levels = ProgramTest;

// A level square, 20 wide, that faces up.
const std::string square = "v 0 1 0\nv 0 1 20\nv 20 1 20\nv 20 1 0\nf 1 2 3 4\n";

bool holds(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

Words short_walk(const Words& more) {
  Words words = {"walk", "--characters", "150", "--seconds", "2"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST_F(Usage, HelpHasExamples) {
  for (const Words& words :
       {Words{"--help"}, {"walk", "--help"}, {"info", "-h"}, {"run", "--help"}}) {
    const Output output = surefoot(words);
    EXPECT_EQ(output.exit_code, 0);
    EXPECT_TRUE(holds(output.out, "Examples:\n  surefoot " + (words.size() > 1 ? words[0] : "")))
        << output.out;
    EXPECT_EQ(output.err, "");
  }
  EXPECT_TRUE(surefoot({"--version"}).out.starts_with("surefoot "));
}

TEST_F(Usage, BadCommandsExitWithTwo) {
  expect_failure({}, 2, {"walk", "surefoot --help"});
  expect_failure({"wlak"}, 2, {"wlak", "walk"});
  expect_failure({"info"}, 2, {"LEVEL", "surefoot info --help"});
  expect_failure({"run"}, 2, {"SCENARIO"});
  expect_failure({"walk", "--fast"}, 2, {"--fast"});
  expect_failure({"walk", "a.obj", "b.obj"}, 2, {"b.obj"});
  expect_failure({"run", "a.json", "--every", "0"}, 2, {"--every"});
}

TEST_F(Usage, BadValuesExitWithTwo) {
  for (const char* flag : {"--characters", "--seconds", "--speed", "--seed", "--scale", "--threads",
                           "--simd", "--up", "--picture"}) {
    for (const char* value :
         {"nan", "inf", "-1", "1e30", "1,5", "3x", "99999999999999999999999", ""}) {
      expect_failure({"walk", flag, value}, 2, {flag});
    }
  }
  for (const char* flag : {"--characters", "--seconds", "--scale"})
    expect_failure({"walk", flag, "0"}, 2, {flag});
}

TEST_F(Usage, AFullDiskIsNoticed) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP();
  for (const Words& words : {Words{"--help"}, short_walk({"--json"})}) {
    const Output output = start("surefoot", words, "/dev/full");
    EXPECT_EQ(output.exit_code, 1);
    EXPECT_TRUE(holds(output.err, "standard output")) << output.err;
  }
}

TEST_F(Info, CountsAndMeasures) {
  write("a.obj", "o yard\nusemtl grass\n" + square + "f 1 1 2\n");
  const app::JsonValue info = json({"info", "a.obj"});
  EXPECT_EQ(info.at("kind").text(), "mesh");
  EXPECT_EQ(info.at("triangles").number(), 3);
  EXPECT_EQ(info.at("bounds_min").vec<3>(), (Vec3{0, 1, 0}));
  EXPECT_EQ(info.at("bounds_max").vec<3>(), (Vec3{20, 1, 20}));
  EXPECT_DOUBLE_EQ(info.at("area").number(), 400);
  EXPECT_TRUE(holds(surefoot({"info", "a.obj"}).out, "\"grass\""));
}

TEST_F(Info, ScalesTurnsAndSkips) {
  write("a.obj", "o yard\n" + square + "o tree_1\nf 1 2 3\no bush\nf 1 2 4\n");
  const app::JsonValue info =
      json({"info", "--skip", "tree*", "--skip", "bush", "a.obj", "--scale", "0.5", "--up", "z"});
  EXPECT_EQ(info.at("triangles").number(), 2);
  EXPECT_EQ(info.at("bounds_max").vec<3>(), (Vec3{10, 10, -0.5}));
}

TEST_F(Info, NamesStayText) {
  write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "a\u001b[2J\u009b\"\u00e9"}]})");
  EXPECT_TRUE(holds(surefoot({"info", "a.gltf"}).out, "a\\x1b[2J\\xc2\\x9b\"\xc3\xa9"));
  EXPECT_EQ(json({"info", "a.gltf"}).at("markers").list().at(0).at("name").text(),
            "a\x1b[2J\xc2\x9b\"\xc3\xa9");
  expect_failure({"info", "\x1b[2J\xff.obj"}, 1, {"\\x1b[2J\\xff.obj"});
}

TEST_F(Info, BadFilesExitWithOne) {
  write("broken.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n");
  write("broken.glb", "glTF");
  for (const char* command : {"info", "walk"}) {
    expect_failure({command, "missing.obj"}, 1, {"missing.obj"});
    expect_failure({command, "broken.obj"}, 1, {"broken.obj", "line 3"});
    expect_failure({command, "broken.glb"}, 1, {"broken.glb"});
  }
}

TEST_F(Walk, ReportsOnTheBundledLevel) {
  const app::JsonValue report = json(short_walk({}));
  EXPECT_TRUE(report.at("level").text().ends_with("building.obj"));
  EXPECT_EQ(report.at("simd").text(), simd_name(simd()));
  EXPECT_EQ(report.at("hash").text().size(), 16U);
  EXPECT_EQ(report.at("ticks").number(), 120);
  EXPECT_NEAR(report.at("characters_per_frame").number(),
              1e9 / 60 / report.at("ns_per_move").positive(), 1);
  EXPECT_GT(report.at("grounded_share").number(), 0.9);
  EXPECT_NEAR(report.at("mean_distance").number(), 6, 2);
  EXPECT_TRUE(holds(surefoot(short_walk({})).out, report.at("hash").text()));
}

TEST_F(Walk, HashDependsOnTheSeedAndNotOnSimdOrThreads) {
  const std::string hash = json(short_walk({})).at("hash").text();
  for (int set = 0; set <= static_cast<int>(simd()); ++set) {
    const std::string name = simd_name(static_cast<Simd>(set));
    for (const char* threads : {"1", "3"}) {
      const app::JsonValue report = json(short_walk({"--simd", name, "--threads", threads}));
      EXPECT_EQ(report.at("simd").text(), name);
      EXPECT_EQ(report.at("hash").text(), hash) << name << " on " << threads;
    }
  }
  EXPECT_NE(json(short_walk({"--seed", "2"})).at("hash").text(), hash);
}

TEST_F(Walk, StartsGroundedOnFloorsOfEitherWinding) {
  for (const char* face : {"f 1 2 3 4\n", "f 4 3 2 1\n"}) {
    write("a.obj", square.substr(0, square.find('f')) + face);
    EXPECT_EQ(json(short_walk({"a.obj", "--speed", "0"})).at("grounded_share").number(), 1);
  }
}

TEST_F(Walk, ThoseThatFallStartAgain) {
  write("a.obj", square);
  const app::JsonValue report = json({"walk", "a.obj", "--characters", "20", "--speed", "20"});
  EXPECT_GT(report.at("falls").number(), 40);
  EXPECT_GT(report.at("grounded_share").number(), 0.3);
}

TEST_F(Walk, SaysWhenThereIsNoFloor) {
  write("a.obj", square);
  expect_failure({"walk", "a.obj", "--up", "z"}, 1, {"a.obj", "no floor", "--scale", "--up"});
}

TEST_F(Walk, DrawsAPictureAndLeavesNothingElse) {
  write("walk.png", "old");
  const Output output = surefoot(short_walk({"--picture", "walk.png"}));
  EXPECT_EQ(output.exit_code, 0) << output.err;
  const std::string png = read("walk.png");
  EXPECT_TRUE(png.starts_with("\x89PNG"));
  EXPECT_TRUE(png.ends_with("IEND\xae\x42\x60\x82"));
  EXPECT_GT(png.size(), 100'000U) << "a blank picture packs smaller";
  EXPECT_TRUE(holds(output.out, json(short_walk({})).at("hash").text()));

  expect_failure({"walk", "missing.obj", "--picture", "walk.png"}, 1, {"missing.obj"});
  expect_failure({"walk", "--picture", "no/walk.png"}, 1, {"no/walk.png", "cannot write"});
  EXPECT_TRUE(read("walk.png") == png);
  EXPECT_EQ(files(), Words{"walk.png"});
}

TEST_F(Levels, AreWhatTheGeneratorWrites) {
  ASSERT_EQ(start("surefoot_levels", {"."}).exit_code, 0);
  ASSERT_EQ(files(), (Words{"building.obj", "fortress.txt", "ruins.obj"}));
  for (const std::string& name : files()) {
    EXPECT_TRUE(read(name) == read(app::bundled_level(name)))
        << name << " is stale: run build/bin/surefoot_levels levels";
  }
}

}  // namespace
}  // namespace surefoot::test
