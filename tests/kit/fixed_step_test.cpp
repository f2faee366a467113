#include <surefoot/kit/fixed_step.hpp>

#include <limits>

#include <gtest/gtest.h>
#include <surefoot/math.hpp>

namespace surefoot::kit {
namespace {

TEST(FixedStep, GivesTheSameTicksAtAnyFrameRate) {
  for (const int frames_per_second : {10, 24, 30, 60, 75, 144, 1000}) {
    FixedStep clock(1.0 / 60);
    int ticks = 0;
    for (int frame = 0; frame < frames_per_second * 10; ++frame) {
      ticks += clock.advance(1.0 / frames_per_second);
      ASSERT_GE(clock.blend(), 0);
      ASSERT_LT(clock.blend(), 1);
    }
    EXPECT_EQ(ticks, 600) << frames_per_second;
    EXPECT_EQ(clock.ticks(), 600U);
  }
}

TEST(FixedStep, InterpolatedMotionIsSmooth) {
  FixedStep clock(0.1);
  Vec2 previous = {-0.1, 0};
  Vec2 current = {0, 0};
  for (int frame = 1; frame <= 100; ++frame) {
    for (int n = clock.advance(0.013); n > 0; --n) {
      previous = current;
      current.x += clock.step();
    }
    EXPECT_NEAR(interpolate(previous, current, clock.blend()).x, frame * 0.013 - 0.1, 1e-9);
  }
}

TEST(FixedStep, DropsTheTimeThatItCannotCatchUp) {
  FixedStep clock(0.01, 5);
  EXPECT_EQ(clock.advance(1e300), 5);
  EXPECT_EQ(clock.advance(0.01), 1);
}

TEST(FixedStep, PausesAndChangesSpeed) {
  FixedStep clock(0.25);
  EXPECT_EQ(clock.advance(0.125), 0);
  clock.set_paused(true);
  EXPECT_EQ(clock.advance(1), 0);
  EXPECT_EQ(clock.blend(), 0.5);
  clock.set_paused(false);
  clock.set_speed(4);
  EXPECT_EQ(clock.advance(0.25), 4);
  EXPECT_EQ(clock.step(), 0.25);
}

TEST(FixedStep, IgnoresBadTimesAndSpeeds) {
  FixedStep clock(0.25);
  for (const double bad :
       {-1.0, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    clock.set_speed(bad);
    EXPECT_EQ(clock.advance(bad), 0);
  }
  EXPECT_EQ(clock.advance(0.5), 2);
}

}  // namespace
}  // namespace surefoot::kit
