// `surefoot run` and the scenario format.
#include <cstdio>
#include <sstream>

#include <surefoot/runtime.hpp>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

// The widest gap that a character keeps to what it rests on.
constexpr double skin = 0.03;

const std::string ground = R"({"box": {"min": [-50, -1, -50], "max": [50, 0, 50]}})";
const std::string stroll = R"({"shapes": [)" + ground + R"(],
  "characters": [
    {"position": [0, 0, 0], "input": [{"seconds": 0.5, "velocity": [2, 0, 0]}, {"seconds": 0}, {"seconds": 0.5, "velocity": [0, 0, 4]}]},
    {"position": [-9, 0, 0], "input": [{"seconds": 0.25, "velocity": [-4, 0, 0]}]}]})";

struct Row {
  int tick = 0, character = 0;
  Vec3 position;
  int grounded = 0;
};

class Scenario : public ProgramTest {
 protected:
  std::vector<Row> play(const std::string& scenario, const Words& flags = {},
                        const std::string& file = "s.json") {
    write(file, scenario);
    Words words = {"run", file};
    words.insert(words.end(), flags.begin(), flags.end());
    const Output output = surefoot(words);
    EXPECT_EQ(output.exit_code, 0);
    EXPECT_EQ(output.err, "");
    std::istringstream lines(output.out);
    std::string line;
    std::getline(lines, line);
    EXPECT_EQ(line, "tick,character,x,y,z,grounded");
    std::vector<Row> rows;
    while (std::getline(lines, line)) {
      Row& row = rows.emplace_back();
      EXPECT_EQ(std::sscanf(line.c_str(), "%d,%d,%lf,%lf,%lf,%d", &row.tick, &row.character,
                            &row.position.x, &row.position.y, &row.position.z, &row.grounded),
                6);
    }
    return rows;
  }

  // Where a character that starts here is after standing idle for a second.
  Row rest(const std::string& geometry, const std::string& position,
           const std::string& file = "s.json") {
    const std::vector<Row> rows = play("{" + geometry + R"(, "characters": [{"position": )" +
                                           position + R"(, "input": [{"seconds": 1}]}]})",
                                       {}, file);
    return rows.empty() ? Row{} : rows.back();
  }

  void expect_bad(const std::string& scenario, const std::string& message) {
    write("s.json", scenario);
    expect_failure({"run", "s.json"}, 1, {"s.json: " + message});
  }
};

TEST_F(Scenario, PlaysEachInputAndThenStandsIdle) {
  const std::vector<Row> rows = play(stroll);
  ASSERT_EQ(rows.size(), 2U * 61);
  for (int i = 0; i < 2 * 61; ++i)
    EXPECT_TRUE(rows[i].tick == i / 2 && rows[i].character == i % 2) << i;
  EXPECT_LT(distance(rows[120].position, {1, 0, 2}), skin);
  EXPECT_LT(distance(rows[121].position, {-10, 0, 0}), skin);
  EXPECT_EQ(rows[120].grounded, 1);
}

TEST_F(Scenario, EveryKeepsTheFirstAndLastTicks) {
  std::vector<int> ticks;
  for (const Row& row : play(stroll, {"--every", "25"})) {
    if (row.character == 0) ticks.push_back(row.tick);
  }
  EXPECT_EQ(ticks, (std::vector{0, 25, 50, 60}));
  EXPECT_EQ(play(stroll, {"--every", "30"}).size(), 2U * 3);
  EXPECT_TRUE(play("{}").empty());
}

TEST_F(Scenario, NumbersReadBackExactly) {
  const std::vector<Row> rows =
      play(R"({"characters": [{"position": [0.30000000000000004, 1e-300, -123456.78901234567]}]})");
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0].position, (Vec3{0.30000000000000004, 1e-300, -123456.78901234567}));
}

TEST_F(Scenario, JumpsOnlyOnAnInputsFirstTick) {
  const std::vector<Row> rows = play(R"({"rate": 100, "shapes": [)" + ground + R"(], "characters": [
    {"position": [0, 0, 0], "gravity": 10, "input": [{"seconds": 0.1}, {"seconds": 3, "jump": 5}]}]})");
  ASSERT_EQ(rows.size(), 311U);
  EXPECT_NEAR(rows[60].position.y, 1.25, skin);
  for (std::size_t tick = 115; tick < rows.size(); ++tick)
    EXPECT_EQ(rows[tick].grounded, 1) << tick;
}

TEST_F(Scenario, ABodyFollowsItsLegsAndThenStops) {
  const std::vector<Row> rows = play(R"({"shapes": [{"box": {"min": [-3, -1, -3], "max": [3, 0, 3]},
      "legs": [{"seconds": 1, "velocity": [0, 2, 0]}, {"seconds": 1, "degrees_per_second": 90}]}],
    "characters": [{"position": [0, 0, 2], "input": [{"seconds": 3}]}]})");
  ASSERT_EQ(rows.size(), 181U);
  EXPECT_LT(distance(rows[60].position, {0, 2, 2}), skin);
  EXPECT_LT(distance(rows[120].position, {2, 2, 0}), skin);
  EXPECT_EQ(rows[180].position, rows[120].position);
}

TEST_F(Scenario, ASurfaceMakesAConveyorOrIce) {
  const auto end_on = [this](const std::string& surface, const std::string& velocity) {
    return play(R"({"shapes": [{"box": {"min": [-9, -1, -9], "max": [9, 0, 9]}, "surface": )" +
                surface + R"(}], "characters": [{"position": [0, 0, 0],
                  "input": [{"seconds": 1, "velocity": )" +
                velocity + "}]}]}")
        .back()
        .position;
  };
  EXPECT_LT(distance(end_on(R"({"velocity": [2, 0, 0]})", "[0, 0, 1]"), {2, 0, 1}), skin);
  EXPECT_LT(distance(end_on(R"({"friction": 2})", "[4, 0, 0]"), {1, 0, 0}), skin);
}

TEST_F(Scenario, InputsCrouchTuneTeleportAndLaunch) {
  const std::vector<Row> rows = play(R"({"shapes": [)" + ground + R"(,
      {"box": {"min": [1, 1.2, -5], "max": [3, 3, 5]}}],
    "characters": [{"position": [0, 0, 0], "input": [
      {"seconds": 1, "velocity": [2, 0, 0], "height": 1},
      {"seconds": 1, "velocity": [2, 0, 0], "height": 1.8},
      {"seconds": 1, "velocity": [-2, 0, 0]},
      {"seconds": 1, "settings": {"gravity": 0}, "teleport": [9, 5, 0], "set_velocity": [0, 1, 0]}]}]})");
  ASSERT_EQ(rows.size(), 241U);
  EXPECT_NEAR(rows[120].position.x, 4, skin);    // It passed under the beam,
  EXPECT_NEAR(rows[180].position.x, 3.3, skin);  // and stood up behind it.
  EXPECT_LT(distance(rows[240].position, {9, 6, 0}), skin);
}

TEST_F(Scenario, HasEveryShape) {
  for (
      const std::string shape :
      {R"("box": {"min": [-1, 0, -1], "max": [1, 2, 1]})",
       R"("sphere": {"center": [0, 1, 0], "radius": 1})",
       R"("ellipsoid": {"center": [0, 0, 0], "radii": [5, 2, 3]})",
       R"("cylinder": {"center": [0, 1, 0], "radius": 1, "height": 2})",
       R"("ramp": {"min": [-150, 1, -50], "max": [50, 5, 50], "rise": "-x"})",
       R"("staircase": {"min": [-2, 0, -3], "max": [2, 4, 1], "steps": 2, "heading": 180})",
       R"("box": {"min": [4, 0, -1], "max": [6, 1, 1]}, "angle": 90, "offset": [0, 1, 5])",
       R"("capsule": {"a": [-1, 1, 0], "b": [1, 1, 0], "radius": 1})",
       R"("hull": {"points": [[0, 0, 0], [-2, 2, -2], [2, 2, -2], [0, 2, 2]]})",
       R"("mesh": {"vertices": [[-2, 2, -2], [2, 2, -2], [0, 2, 2]], "triangles": [[0, 1, 2]]})",
       R"("heightfield": {"origin": [-5, 1, -1], "spacing": 2, "heights": [[0, 0, 1, 1], [0, 0, 1, 1]]})"}) {
    const Row end = rest(R"("shapes": [{)" + shape + "}]", "[0, 3, 0]");
    EXPECT_NEAR(end.position.y, 2, skin) << shape;
    EXPECT_EQ(end.grounded, 1) << shape;
  }
}

TEST_F(Scenario, Plays2DOnTilesMapsAndShapes) {
  write("map.txt", "...\n...\n###\n");
  for (
      const std::string scenery :
      {R"("tiles": {"rows": ["...", "...", "\\-/"]})", R"("level": "map.txt")",
       R"("shapes": [{"box": {"min": [0, 2], "max": [3, 3]}}])",
       R"("shapes": [{"circle": {"center": [1.5, 3], "radius": 1}}])",
       R"("shapes": [{"polygon": {"points": [[0, 2], [3, 2], [3, 4], [1, 3], [0, 4]]}}])",
       R"("shapes": [{"chain": {"points": [[3, 3], [0, 3]], "one_way": true}, "velocity": [0, -1]}])"}) {
    SCOPED_TRACE(scenery);
    write("s.json", R"({"dimensions": 2, )" + scenery + R"(, "characters": [
      {"position": [1.5, 0], "radius": 0.5, "gravity": 40, "input": [{"seconds": 1}]}]})");
    const Output output = surefoot({"run", "s.json", "--every", "60"});
    double y = 0;
    int grounded = 0;
    ASSERT_EQ(std::sscanf(output.out.c_str(),
                          "tick,character,x,y,grounded 0,0,1.5,0,0 60,0,1.5,%lf,%d", &y, &grounded),
              2)
        << output.out << output.err;
    EXPECT_NEAR(y, 1.5, 1e-4);
    EXPECT_EQ(grounded, 1);
  }
  expect_bad(R"({"tiles": {"rows": ["#"]}})", R"(tiles: tiles need "dimensions": 2)");
  expect_bad(R"({"dimensions": 2, "tiles": {"rows": ["##", "#"]}})",
             "tiles.rows[1]: this row has 1");
  expect_bad(R"({"dimensions": 2, "tiles": {"rows": ["#x"]}})",
             "tiles.rows[0]: column 1 is none of");
}

TEST_F(Scenario, ShapesMoveAndSpin) {
  const std::string deck = R"("shapes": [{"box": {"min": [5, -1, -5], "max": [15, 0, 5]}, )";
  const std::string spin = R"("spin": {"pivot": [10, 0, 0], "degrees_per_second": 90})";
  const std::string velocity = R"("velocity": [1, 2, 3])";
  EXPECT_LT(distance(rest(deck + velocity + "}]", "[10, 0, 2]").position, {11, 2, 5}), skin);
  EXPECT_LT(distance(rest(deck + spin + "}]", "[10, 0, 2]").position, {12, 0, 0}), skin);
  EXPECT_LT(distance(rest(deck + spin + "," + velocity + "}]", "[10, 0, 2]").position, {13, 2, 3}),
            skin);
}

TEST_F(Scenario, CharactersCollideUnlessToldNotTo) {
  const std::string meeting =
      R"("shapes": [)" + ground + R"(], "characters": [{"position": [2, 0, 0]},
    {"position": [0, 0, 0], "input": [{"seconds": 1, "velocity": [4, 0, 0]}]}]})";
  EXPECT_NEAR(play("{" + meeting).at(121).position.x, 1.4, skin);
  EXPECT_NEAR(play(R"({"characters_collide": false, )" + meeting).at(121).position.x, 4, 1e-6);
}

TEST_F(Scenario, FindsItsLevelBesideIt) {
  write("game/maps/a.obj",
        "v -9 -9 1\nv 9 -9 1\nv 0 9 1\nv -9 1 -9\nv 9 1 -9\nv 0 1 9\no wall\nf 1 2 3\no deck\nf 4 "
        "5 6\n");
  EXPECT_NEAR(rest(R"("level": "maps\\a.obj")", "[0, 3, 0]", "game/s.json").position.y, 1, skin);
  EXPECT_NEAR(
      rest(R"("level": {"file": "maps/a.obj", "up": "z", "scale": 2})", "[0, 3, 0]", "game/s.json")
          .position.y,
      2, skin);
  EXPECT_EQ(rest(R"("level": {"file": "maps/a.obj", "skip": ["deck"]})", "[0, 3, 0]", "game/s.json")
                .grounded,
            0);
}

TEST_F(Scenario, GivesOneTraceHoweverItIsSavedOrPlayed) {
  write("s.json", stroll);
  const std::string trace = surefoot({"run", "s.json"}).out;
  ASSERT_GT(trace.size(), 1000U);
  for (const char* set : {"scalar", simd_name(simd())}) {
    EXPECT_EQ(surefoot({"run", "s.json", "--simd", set, "--threads", "3"}).out, trace);
  }
  std::string windows = "\xef\xbb\xbf// A comment.\r\n", little = "\xff\xfe", big = "\xfe\xff";
  for (const char letter : stroll) {
    if (letter == '\n') windows += '\r';
    windows += letter;
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& bytes : {windows, little, big}) {
    write("s.json", bytes);
    EXPECT_EQ(surefoot({"run", "s.json"}).out, trace);
  }
}

TEST_F(Scenario, RefusesBrokenFiles) {
  expect_failure({"run", "missing.json"}, 1, {"missing.json: cannot read"});
  expect_failure({"run", "."}, 1, {"cannot read"});
  expect_bad("", "the file is empty");
  expect_bad("{\n  \"rate\": 60,\n}", "line 3, column 1: not valid JSON");
  expect_bad(stroll.substr(0, 100), "line 3");
  expect_bad(R"({"rate": 1e999})", "line 1");
  expect_bad(std::string("{} \0 more", 9), "line 1, column 4");
  // UTF-16 without a byte-order mark is decoded, so the error is about the JSON.
  expect_bad(std::string("[\0]\0", 4), "top level: expected an object, found a list of 0");
  expect_bad("[]", "top level: expected an object, found a list of 0");
  expect_bad(R"({"shapes": [{}, {"box": 1, "box": 2}]})", "shapes[1].box: this key is given twice");
  write("s.json", std::string(1'000'000, '['));
  expect_failure({"run", "s.json"}, 1, {"nested deeper than the limit of 32"});
}

TEST_F(Scenario, NamesThePlaceAndCauseOfABadValue) {
  expect_bad(R"({"charaters": []})",
             R"(top level: unknown key "charaters"; did you mean "characters"?)");
  expect_bad(R"({"rate": "60"})", R"(rate: expected a number, found the text "60")");
  expect_bad(R"({"rate": 0})", "rate: expected a number from");
  expect_bad(R"({"dimensions": 4})", "dimensions: expected a whole number");
  expect_bad(R"({"characters_collide": 0})", "characters_collide: expected true or false");
  expect_bad(R"({"level": "missing.obj"})", "level: missing.obj");
  expect_bad(R"({"characters": [{}]})", R"(characters[0]: "position" is missing)");

  const auto shape = [this](const std::string& members, const std::string& message) {
    expect_bad(R"({"shapes": [{)" + members + "}]}", std::string("shapes[0]") + message);
  };
  shape(R"("sphere": {"center": [0, 0, 0], "radius": 1}, "legs": [], "velocity": [1, 0, 0])",
        R"(: give "legs", or)");
  shape(R"("sphere": {"center": [0, 0, 0], "radius": 1}, "surface": {"friction": -1})",
        ".surface.friction: expected a number");
  shape("", ": a shape needs exactly one of");
  shape(R"("box": {"min": [0, 2, 0], "max": [1, 1, 1]})", R"(.box: "min" is above "max" along y)");
  shape(R"("sphere": {"center": [0, 0], "radius": 1})", ".sphere.center: expected a list of 3");
  shape(R"("mesh": {"vertices": [[0, 0, 0]], "triangles": [[0, 0, 1]]})",
        ".mesh.triangles[0][2]: ");
  shape(R"("heightfield": {"origin": [0, 0, 0], "spacing": 1, "heights": [[0, 0], [0]]})",
        ".heightfield.heights[1]: expected a list of 2");

  const auto character = [this](const std::string& members, const std::string& message) {
    expect_bad(R"({"characters": [{"position": [0, 0, 0], )" + members + "}]}",
               std::string("characters[0]") + message);
  };
  character(R"("input": [{"seconds": 0, "teleport": [0, 0, 0]}])", ".input[0].seconds: an input");
  character(R"("input": [{"seconds": 1, "settings": {"position": [0, 0, 0]}}])",
            ".input[0].settings: settings have no");
  character(R"("radius": -1)", ".radius: expected a number from 1e-06 to 1e+09");
  character(R"("height": 0.1)", ": ");
  character(R"("grav": 1)", R"(: unknown key "grav"; did you mean "gravity"?)");
  character(R"("shape": "Box")", R"(.shape: unknown value "Box"; did you mean "box"?)");
  character(R"("feel": {"air_control": 2})", ".feel.air_control: expected a number from 0 to 1");
  character(R"("input": [{"seconds": -1}])", ".input[0].seconds: ");
  character(R"("input": [{"seconds": 1e9}])", ".input[0].seconds: the input lasts more than");
}

}  // namespace
}  // namespace surefoot::test
