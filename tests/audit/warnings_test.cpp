#include "audit/yard.hpp"

namespace surefoot::test {
namespace {

class Warnings : public Yard {
 protected:
  Warnings() {
    floor(0);
    four_walls(6);
  }

  void ramp(double z, double degrees) {
    const Vec3 way = forward(degrees);
    const double top = 1.5 * way.x / way.z;
    quad({2.5, 0, z}, {2.5, 0, z + 2}, {half, top, z + 2}, {half, top, z});
  }

  // Expects one warning of a kind.
  void expect_one(FindingKind kind, Vec3 place, double reach) {
    const std::vector<app::Finding> findings = found(kind);
    ASSERT_EQ(findings.size(), 1) << app::audit_json(report);
    EXPECT_LT(distance(findings[0].position, place), reach);
  }
};

TEST_P(Warnings, AStepThatIsALittleTooHigh) {
  box({-2, 0, 1}, {-1, 0.3, 2});
  box({1, 0, 1}, {2, 0.38, 2});
  box({1, 0, -2}, {2, 0.7, -1});
  expect_sound();
  expect_one(FindingKind::step, {1.5, 0.38, 1.5}, 0.8);
  EXPECT_EQ(report.findings.size(), 1);
}

TEST_P(Warnings, ASlopeThatIsALittleTooSteep) {
  ramp(-half, 48);
  ramp(-1, 52);
  ramp(2, 62);
  audit();
  expect_one(FindingKind::slope, {3, 0.5, 0}, 1.5);
  EXPECT_NE(found(FindingKind::slope).at(0).message.find("52.0 degrees"), std::string::npos);
}

TEST_P(Warnings, ADoorThatIsALittleTooNarrow) {
  const double z = random.between(-0.5, 0.5);
  wall_across(0, {{-3, -2.7}, {z, z + 0.56}, {2.5, 3.2}});
  expect_sound();
  expect_one(FindingKind::doorway, {0, 0, z + 0.28}, 0.5);
  EXPECT_NE(found(FindingKind::doorway).at(0).message.find("wide"), std::string::npos);
}

TEST_P(Warnings, ADoorThatIsALittleTooLow) {
  wall_across(0, {{0, 1}}, 1.72);
  expect_sound();
  expect_one(FindingKind::doorway, {0, 0, 0.5}, 0.7);
  EXPECT_NE(found(FindingKind::doorway).at(0).message.find("high"), std::string::npos);
}

TEST_P(Warnings, APlatformOutOfReach) {
  box({0, 0, 0}, {2.5, 2, 2.5});
  expect_sound();
  expect_one(FindingKind::unreachable, {1.25, 2, 1.25}, 0.6);
}

TEST_P(Warnings, AHighJumpReachesAPlatformOverhead) {
  floor(2.6, {}, square({1, 1}, 2.5));
  settings.jump = 2.7;
  expect_sound();
  EXPECT_TRUE(report.findings.empty());
  EXPECT_NEAR(area(), 64 + 6.25, 2.5);
}

TEST_P(Warnings, TrianglesWithoutArea) {
  triangle({1, 0, 1}, {1, 0, 1}, {1.2, 0, 1});
  triangle({1, 0, 1.2}, {1, 0, 1.2}, {1, 0, 1.2});
  expect_sound();
  expect_one(FindingKind::degenerate, {1, 0, 1}, 0.3);
}

INSTANTIATE_TEST_SUITE_P(, Warnings, testing::Range(0, 3));

}  // namespace
}  // namespace surefoot::test
