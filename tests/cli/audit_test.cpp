// `surefoot audit` as a command. tests/audit tests what it finds.
#include <fmt/core.h>

#include "program.hpp"

namespace surefoot::test {
namespace {

class AuditCommand : public ProgramTest {
 protected:
  // A floor of 4 x 4 metres with three or four walls, at `units` units to the metre.
  void write_room(const std::string& name, bool closed, double units = 1) {
    const std::string corners = fmt::format(
        "v 0 0 0\nv 0 0 {0}\nv {0} 0 {0}\nv {0} 0 0\nv 0 {0} 0\nv 0 {0} {0}\nv {0} {0} {0}\n"
        "v {0} {0} 0\n",
        4 * units);
    write(name,
          corners + "f 1 2 3 4\nf 1 5 6 2\nf 2 6 7 3\nf 4 8 5 1\n" + (closed ? "f 3 7 8 4\n" : ""));
  }
};

TEST_F(AuditCommand, ASoundLevelExitsWithZeroAndSaysWhereItStarted) {
  write_room("room.obj", true);
  const app::JsonValue report = json({"audit", "room.obj", "--start", "1,0.5,1"});
  EXPECT_TRUE(report.at("findings").list().empty());
  EXPECT_NEAR(report.at("reachable_area").number(), 16, 0.8);
  const Output table = surefoot({"audit", "room.obj"});
  EXPECT_EQ(table.exit_code, 0);
  EXPECT_EQ(table.err, "");
  EXPECT_NE(table.out.find("on the largest floor"), std::string::npos);
}

TEST_F(AuditCommand, ALeakExitsWithThreeAndItsScenarioShowsIt) {
  write_room("open.obj", false, 100);
  const Output output = surefoot({"audit", "open.obj", "--scale", "0.01", "--start", "1,0,1",
                                  "--json", "--scenarios", "out/found", "--picture", "plan.png"});
  EXPECT_EQ(output.exit_code, 3);
  EXPECT_NE(output.out.find(R"("kind": "leak")"), std::string::npos);
  EXPECT_TRUE(read("plan.png").starts_with("\x89PNG"));
  EXPECT_NE(read("out/found/leak-1.json").find(R"("../../open.obj")"), std::string::npos);
  const std::string trace = surefoot({"run", "out/found/leak-1.json", "--every", "9999"}).out;
  double x = 0, y = 0;
  ASSERT_EQ(std::sscanf(&trace[trace.rfind('\n', trace.size() - 2)], "%*d,0,%lf,%lf", &x, &y), 2);
  EXPECT_GT(x, 4);
  EXPECT_LT(y, -10);
}

TEST_F(AuditCommand, ACharacterInTheLevelsUnitsRunsAndFallsInProportion) {
  write_room("room.obj", true, 100);
  const app::JsonValue report = json(
      {"audit", "room.obj", "--radius", "30", "--height", "180", "--step", "35", "--jump", "100"});
  EXPECT_NEAR(report.at("reachable_area").number(), 160'000, 8000);
}

TEST_F(AuditCommand, WrongUnitsGetAHint) {
  write_room("vast.obj", true, 1000);
  expect_failure({"audit", "vast.obj", "--max-area", "1000"}, 1, {"too much floor", "--scale"});
  write_room("tiny.obj", true, 0.01);
  expect_failure({"audit", "tiny.obj"}, 1, {"tiny for a character", "--scale"});
}

TEST_F(AuditCommand, BadInputIsRefusedBeforeTheSearch) {
  write_room("room.obj", true);
  expect_failure({"audit", "room.obj", "--start", "9,1,9"}, 1, {"room.obj", "9,1,9", "no floor"});
  expect_failure({"audit", "room.obj", "--start", "1,-5,1"}, 1, {"no floor"});
  expect_failure({"audit", "missing.obj"}, 1, {"missing.obj"});
  expect_failure({"audit", "room.obj", "--scenarios", "room.obj"}, 1, {"room.obj", "folder"});
  expect_failure({"audit", "room.obj", "--picture", "no/such.png"}, 1, {"no/such.png"});
  expect_failure({"audit", "room.obj", "--speed", "0.01"}, 1, {"speed"});
  for (const char* start : {"1,2", "1,2,3,4", "1,nan,3", "1,,3", ""}) {
    expect_failure({"audit", "room.obj", "--start", start}, 2, {"--start"});
  }
  expect_failure({"audit", "room.obj", "--radius", "1"}, 2, {"--height", "twice the radius"});
  expect_failure({"audit", "room.obj", "--jump", "-1"}, 2, {"--jump"});
  EXPECT_EQ(files(), Words{"room.obj"});
}

}  // namespace
}  // namespace surefoot::test
