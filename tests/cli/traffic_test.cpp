// `surefoot traffic`: a short soak of the crowd.
#include "program.hpp"

namespace surefoot::test {
namespace {

using TrafficCommand = ProgramTest;

TEST_F(TrafficCommand, EveryUnitArrivesInEveryKindOfMap) {
  const app::JsonValue report = json({"traffic", "--runs", "140", "--threads", "2"});
  EXPECT_GT(report.at("units").number(), 3000);
  EXPECT_TRUE(report.at("failed_seeds").list().empty());
  for (const char* kind : {"open", "corridor", "crossroads", "rooms", "rocks", "hairpin", "cup"}) {
    const double median = report.at("time_in_free_walks").at(kind).tuple(3)[0].number();
    EXPECT_GT(median, 0.8) << kind;
    EXPECT_LT(median, 3.5) << kind;
  }
  expect_failure({"traffic", "--runs", "0"}, 2, {"--runs"});
}

// Each has a kind of jam that one run in thousands meets: livelocks in bends, detours that block
// each other, a wedge in a gate, a way back into a cup, and a false goal between two ways of a flow
// field, in the open and beside a wall.
TEST_F(TrafficCommand, RareJamsClear) {
  for (const char* seed :
       {"407", "5944", "106471", "107584", "11430", "102801", "204501", "207664", "304270",
        "306265", "336508", "501838", "502133", "509688", "600898", "834826"}) {
    const app::JsonValue report = json({"traffic", "--runs", "1", "--first-seed", seed});
    EXPECT_GT(report.at("units").number(), 10);
    EXPECT_TRUE(report.at("failed_seeds").list().empty()) << seed;
  }
}

}  // namespace
}  // namespace surefoot::test
