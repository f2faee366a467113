// Step-up: nothing lower than `step` stops a character, and nothing higher is climbed.
#include <numbers>

#include "course.hpp"
#include "support/random.hpp"

namespace surefoot::test {
namespace {

// A convex outline that stands on the floor between x = 0 and 3, with its top at `height`.
std::vector<Vec2> random_ridge(Random& random, double height, double least_degrees) {
  const auto run = [&](double degrees) {
    return height / std::tan(degrees * std::numbers::pi / 180);
  };
  const double front = run(random.between(least_degrees, 90));
  const double top = random.chance(0.5) ? 0.002 : random.between(0.01, 0.5);
  return {{0, 0},
          {front + top + run(random.between(20, 90)), 0},
          {front + top, height},
          {front, height}};
}

template <class C>
double x_after_walking_at(const C& kind, const std::vector<Vec2>& outline, double step,
                          Random& random) {
  C course = kind.fresh();
  course.add_floor();
  if (random.chance(0.5)) {
    course.add(C::prism(outline));
  } else {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      course.add(C::sheet(outline[i], outline[(i + 1) % outline.size()], false));
    }
  }
  typename C::Def def = kind.person();
  def.step = step;
  if (random.chance(0.3)) def.feel.acceleration = 25;
  const CharacterId hero = course.spawn({-1, 0}, def);
  const double speed = random.between(0.7, 12);
  const double dt = 1 / random.between(20, 200);
  for (int i = 0; i * dt < 6 / speed + 0.6; ++i) course.move(hero, C::walking(speed), dt);
  return course.feet(hero).x;
}

TEST(Steps, NoRidgeLowerThanTheStepStopsACharacter) {
  for_each_shape([](const auto& kind) {
    for (int seed = 0; seed < seed_count(60); ++seed) {
      Random random(seed);
      const double step = random.between(0.05, 0.6);
      const auto ridge = random_ridge(random, step * random.between(0.1, 1), 20);
      EXPECT_GT(x_after_walking_at(kind, ridge, step, random), 4.5) << "seed " << seed;
    }
  });
}

TEST(Steps, NoSteepRidgeHigherThanTheStepIsClimbed) {
  for_each_shape([](const auto& kind) {
    for (int seed = 0; seed < seed_count(60); ++seed) {
      Random random(seed);
      const double step = random.chance(0.2) ? 0 : random.between(0, 0.6);
      const auto ridge = random_ridge(random, step + random.between(0.005, 0.4), 52);
      EXPECT_LT(x_after_walking_at(kind, ridge, step, random), ridge[3].x) << "seed " << seed;
    }
  });
}

TEST(Steps, AWallBeyondARampIsMeasuredFromTheRampsTop) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double gap : {0.0, 0.1, 0.25, 0.5}) {
      for (const double rise : {0.25, 0.45, 0.8}) {
        C course = kind.fresh();
        course.add_floor();
        course.add(C::prism({{-2, 0}, {0, 0}, {0, 2}}));
        course.add({gap, 0}, {30, 2 + rise});
        const CharacterId hero = course.spawn({-3, 0});
        course.play(hero, 120, C::walking(4));
        EXPECT_EQ(course.feet(hero).x > 1, rise < 0.35) << "gap " << gap << ", rise " << rise;
      }
    }
  });
}

template <class C>
bool jumps_onto(const C& kind, double ledge, double ledge_catch) {
  C course = kind.fresh();
  course.add_floor();
  course.add({1, 0}, {30, ledge});
  typename C::Def def = kind.person();
  def.ledge_catch = ledge_catch;
  const CharacterId hero = course.spawn({0.6, 0}, def);
  course.move(hero, {.jump_height = 1.2});
  course.play(hero, 90, C::walking(4));
  return course.feet(hero).y > 0.5;
}

TEST(Steps, AJumpReachesLedgesUpToItsHeightPlusLedgeCatch) {
  for_each_shape([](const auto& kind) {
    // A round foot lands on an edge that it meets at a walkable angle.
    const double foot = kind.is_box() ? 0.005 : 0.11;
    EXPECT_TRUE(jumps_onto(kind, 1.19, 0));
    EXPECT_FALSE(jumps_onto(kind, 1.2 + foot, 0));
    EXPECT_TRUE(jumps_onto(kind, 1.55, 0.4));
    EXPECT_FALSE(jumps_onto(kind, 1.65, 0.4));
  });
}

TEST(Steps, AreNotMeasuredFromAOneWayPlatformAtTheChest) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add(C::sheet({-1, 0.5}, {9, 0.5}, true));
    course.add(C::prism({{1, 0.5}, {2, 0.5}, {2, 1.5}}));
    typename C::Def def = course.person();
    def.step = 0.05;
    def.slope = 62;
    const CharacterId id = course.spawn({-2, 0}, def);
    course.play(id, 120, C::walking(3));
    EXPECT_GT(course.feet(id).x, 0.6);
    EXPECT_LT(course.feet(id).y, 0.01);
  });
}

}  // namespace
}  // namespace surefoot::test
