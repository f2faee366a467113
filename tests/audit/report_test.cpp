// The audit as a library: threads, progress, the start, and the files that it writes.
#include <algorithm>
#include <bit>

#include "audit/yard.hpp"
#include "common/errors.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::test {
namespace {

class Report : public Yard {
 protected:
  void faulty_yard() {
    floor(0, {square({2, 2}, 1), square({-1, 2}, 1.5)});
    pit(square({-1, 2}, 1.5), 2);
    box({1, 0, -2}, {2, 0.4, -1});
    four_walls();
  }
};

TEST_P(Report, IsTheSameOnAnyThreadsAndReadsBack) {
  faulty_yard();
  audit();
  ASSERT_EQ(report.findings.size(), 3);
  const app::AuditReport alone = report;
  audit(ThreadPool(3));
  EXPECT_EQ(app::audit_json(report), app::audit_json(alone));
  EXPECT_EQ(report.reached, alone.reached);

  app::write_audit_scenarios(folder / "a" / "b", {}, report);
  const std::string json = app::audit_json(report);
  EXPECT_NE(json.find("trap-1.json"), std::string::npos);
  EXPECT_EQ(app::audit_json(app::read_audit_json(write("report.json", json))), json);
  EXPECT_THROW(app::read_audit_json(write("bad.json", R"({"findings": [{"kind": "hole"}]})")),
               app::InputError);
}

TEST_P(Report, ProgressRisesToOneAndCanCancel) {
  faulty_yard();
  audit();
  settings = scaled_settings();
  std::vector<double> shares;
  EXPECT_TRUE(app::audit_level(level, settings, {}, [&](double share) {
    shares.push_back(share);
    return true;
  }));
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_EQ(shares.back(), 1);
  int calls = 0;
  EXPECT_FALSE(app::audit_level(level, settings, {}, [&](double) { return ++calls < 10; }));
  EXPECT_EQ(calls, 10);
}

TEST_P(Report, WithoutAStartItTakesTheLargestRoomAndNotTheRoof) {
  floor(0);
  floor(tall + 0.25);
  four_walls(tall + 0.25);
  wall_across(-1.5, {});
  settings.start.reset();
  expect_sound();
  EXPECT_NEAR(area(), 43, 2.5);
}

TEST_P(Report, AStartInTheAirLandsAndOneOverAHoleIsRefused) {
  faulty_yard();
  settings.start = {-3, 1e6, -3};
  expect_faults({{2, 0, 2}}, {{-1, -2, 2}});
  settings.start = {2, 1, 2};
  EXPECT_THROW(audit(), app::InputError);
}

INSTANTIATE_TEST_SUITE_P(, Report, testing::Range(0, 2));

using ScenarioWriter = ScratchFiles;

TEST_F(ScenarioWriter, EveryNumberReadsBackToTheSameBits) {
  app::Random random(1);
  app::ScenarioCharacter<3> hero = {.def = {.position = {0.1 + 0.2, -0.0, 1e-300},
                                            .radius = 1 / 3.0,
                                            .max_fall_speed = 50,
                                            .shape = CharacterShape3::ellipsoid,
                                            .feel = {.air_control = 0.7}},
                                    .inputs = {}};
  for (int i = 0; i < 300; ++i) {
    const Vec3 velocity = {random.between(-9, 9), -0.0, random.between(-1e9, 1e9)};
    hero.inputs.push_back(
        {1 + random.next() % 9999,
         {.velocity = velocity, .jump_height = i % 3 * 0.7, .jump_held = i % 2 == 0}});
  }
  const auto level = write("a \"b\" \xc3\xa9.obj", "v 0 0 0\nv 0 9 0\nv 9 0 0\nf 1 2 3\n");
  app::write_scenario(folder / "s.json",
                      {.description = "two\nlines",
                       .rate = 59.94,
                       .level = level,
                       .level_options = {.scale = 0.1, .up = UpAxis::z, .skip = {"x*"}},
                       .characters = {hero}});
  const auto read = std::get<app::Scenario<3>>(app::read_scenario(folder / "s.json"));
  const auto bits = [](Vec3 v) { return std::bit_cast<std::array<std::uint64_t, 3>>(v); };
  const auto& [def, inputs] = read.characters.at(0);
  EXPECT_EQ(read.rate, 59.94);
  EXPECT_EQ(read.bodies.size(), 1);
  EXPECT_EQ(bits(def.position), bits(hero.def.position));
  EXPECT_EQ(def.radius, hero.def.radius);
  EXPECT_EQ(def.max_fall_speed, 50);
  EXPECT_EQ(def.shape, CharacterShape3::ellipsoid);
  EXPECT_EQ(def.feel.air_control, 0.7);
  ASSERT_EQ(inputs.size(), hero.inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    EXPECT_EQ(inputs[i].ticks, hero.inputs[i].ticks);
    EXPECT_EQ(bits(inputs[i].input.velocity), bits(hero.inputs[i].input.velocity));
    EXPECT_EQ(inputs[i].input.jump_height, hero.inputs[i].input.jump_height);
    EXPECT_EQ(inputs[i].input.jump_held, hero.inputs[i].input.jump_held);
  }
}

TEST_F(ScenarioWriter, ALevelThatTheFormatCannotNameIsRefused) {
  for (const char* name : {"back\\slash.obj", "latin\xe9.obj"}) {
    app::ScenarioScript script;
    script.level = folder / name;
    EXPECT_THROW(app::write_scenario(folder / "s.json", script), app::InputError);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

}  // namespace
}  // namespace surefoot::test
