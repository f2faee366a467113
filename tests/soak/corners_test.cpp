// The scenarios in `corners/` are a few triangles each, among which a character is prone to jitter.
#include <gtest/gtest.h>

#include <filesystem>

#include "scenario/player.hpp"

namespace surefoot::app {
namespace {

void expect_rest_or_progress(const std::filesystem::path& file) {
  SCOPED_TRACE(file.filename().string());
  Player<3> player(std::get<Scenario<3>>(read_scenario(file)));
  while (player.tick() + 100 < player.last_tick()) player.step();
  const Vec3 start = player.state(0).position;
  double travel = 0;
  while (player.tick() < player.last_tick()) {
    const Vec3 before = player.state(0).position;
    player.step();
    travel += length(player.state(0).position - before);
  }
  if (travel == 0) {
    EXPECT_LT(length(player.state(0).velocity), 1e-9);
  } else {
    EXPECT_GT(length(player.state(0).position - start), 0.9 * travel);
  }
}

TEST(Corners, ACharacterComesToRestOrMakesProgress) {
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(CORNERS)) {
    expect_rest_or_progress(entry.path());
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(Corners, SlippingBackOnceDoesNotStopTheCharacter) {
  Player<3> player(std::get<Scenario<3>>(read_scenario(CORNERS "/one-slip-back.json")));
  while (player.tick() < player.last_tick()) player.step();
  EXPECT_GT(player.state(0).position.z, 20);
}

TEST(Corners, ACharacterThatStopsOrWalksAwayMayRetryTheLedge) {
  for (const double between : {0, -1}) {
    auto scenario = std::get<Scenario<3>>(read_scenario(CORNERS "/lap-over-a-lip.json"));
    auto& inputs = scenario.characters[0].inputs;
    const HeldInput<3> push = inputs[0];
    inputs.push_back({.ticks = 6, .input = {.velocity = push.input.velocity * between}});
    inputs.push_back(push);
    Player<3> player(scenario);
    int ticks_in_air[2] = {};
    while (player.tick() < player.last_tick()) {
      player.step();
      if (!player.state(0).grounded) ++ticks_in_air[player.tick() > push.ticks + 6 ? 1 : 0];
    }
    for (const int ticks : ticks_in_air) {
      EXPECT_GT(ticks, 0) << between;
      EXPECT_LT(ticks, 50) << between;
    }
  }
}

}  // namespace
}  // namespace surefoot::app
