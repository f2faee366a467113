// `surefoot horde`.
#include <cmath>
#include <sstream>

#include <surefoot/runtime.hpp>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

class Horde : public ProgramTest {
 protected:
  // A closet of 2 tiles, and a hall of 27.
  Horde() {
    write("rooms.txt",
          "#############\n#.#.........#\n#.#.........#\n###.........#\n#############\n");
  }

  std::vector<Vec2> positions(Words words) {
    words.insert(words.begin(), {"horde", "--positions", "end.csv"});
    EXPECT_EQ(surefoot(words).exit_code, 0);
    std::istringstream lines(read("end.csv"));
    std::string header;
    lines >> header;
    EXPECT_EQ(header, "unit,x,y");
    std::vector<Vec2> points;
    std::size_t unit = 0;
    char comma = 0;
    for (Vec2 point; lines >> unit >> comma >> point.x >> comma >> point.y;) {
      EXPECT_EQ(unit, points.size());
      points.push_back(point);
    }
    return points;
  }
};

TEST_F(Horde, StartsApartWhereTheGoalCanBeReached) {
  for (const std::size_t count : {10, 27, 30}) {
    const auto starts = positions({"rooms.txt", "--units", std::to_string(count), "--ticks", "0"});
    ASSERT_EQ(starts.size(), count);
    for (const Vec2& at : starts) {
      EXPECT_LE(std::abs(at.x - 7.5), 4.1001);
      EXPECT_LE(std::abs(at.y - 2.5), 1.1001);
      for (const Vec2& other : starts) EXPECT_TRUE(&at == &other || distance(at, other) >= 0.8);
    }
  }
  EXPECT_LT(positions({"rooms.txt", "--goal", "1.5,1.5", "--ticks", "0"}).at(0).x, 2);
}

TEST_F(Horde, GathersAtTheGoal) {
  for (const Vec2 at : positions({"rooms.txt", "--units", "6", "--goal", "11,2.5"})) {
    EXPECT_LT(distance(at, {11, 2.5}), 2);
  }
  const app::JsonValue report = json({"horde", "rooms.txt", "--ticks", "0"});
  EXPECT_EQ(report.at("goal_x").number(), 7.5);
  EXPECT_EQ(report.at("goal_y").number(), 2.5);
  EXPECT_EQ(report.at("ms_per_tick").number(), 0);
}

TEST_F(Horde, MeasuresATiledMapInTiles) {
  write("yard.tmx",
        R"(<map orientation="orthogonal" width="8" height="4" tilewidth="32" tileheight="32">
    <objectgroup name="walls"><object id="1" x="64" y="0" width="8" height="128"/></objectgroup></map>)");
  const std::vector<Vec2> ends = positions({"yard.tmx", "--units", "12"});
  EXPECT_EQ(ends.size(), 12U);
  for (const Vec2 at : ends)
    EXPECT_TRUE(at.x > 2.649 && at.x < 7.601 && std::abs(at.y - 2) < 1.601);
}

TEST_F(Horde, HashesAlikeOnAnyInstructionSetAndThreads) {
  const auto hash = [this](const std::string& option, const std::string& value) {
    return json({"horde", "--units", "3000", "--ticks", "20", option, value}).at("hash").text();
  };
  const std::string usual = hash("--simd", simd_name(simd()));
  EXPECT_EQ(hash("--simd", "scalar"), usual);
  EXPECT_EQ(hash("--threads", "3"), usual);
  EXPECT_NE(hash("--seed", "2"), usual);
}

TEST_F(Horde, DrawsAPicture) {
  EXPECT_EQ(surefoot({"horde", "rooms.txt", "--ticks", "1", "--picture", "a.png"}).exit_code, 0);
  EXPECT_TRUE(read("a.png").starts_with("\x89PNG"));
}

TEST_F(Horde, SaysWhatIsWrong) {
  expect_failure({"horde", "rooms.txt", "--units", "3", "--goal", "1.5,1.5"}, 1,
                 {"rooms.txt", "only 2 units"});
  expect_failure({"horde", "rooms.txt", "--radius", "2"}, 1, {"room for 0"});
  expect_failure({"horde", "rooms.txt", "--goal", "40,2"}, 1, {"off the map"});
  expect_failure({"horde", "missing.txt"}, 1, {"missing.txt"});
  for (const char* goal : {"3", "3,", "a,b", "1,2,3", "nan,1"}) {
    expect_failure({"horde", "--goal", goal}, 2, {"--goal", "two numbers"});
  }
  expect_failure({"horde", "--units", "0"}, 2, {"--units"});
  expect_failure({"horde", "rooms.txt", "--positions", "./rooms.txt"}, 2, {"overwritten"});
}

}  // namespace
}  // namespace surefoot::test
