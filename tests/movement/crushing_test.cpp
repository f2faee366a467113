// No moving body carries or pushes a character through a static body: the character is crushed or
// scraped off instead.
#include "course.hpp"

namespace surefoot::test {
namespace {

enum class Barrier : std::uint8_t { solid, thin, one_sided, moved_in_place };
constexpr Barrier barriers[] = {Barrier::solid, Barrier::thin, Barrier::one_sided,
                                Barrier::moved_in_place};

// A surface whose front is on the left going from `a` to `b`.
template <class C>
BodyId add_barrier(C& course, Barrier kind, Vec2 a, Vec2 b) {
  if (kind != Barrier::solid) return course.add(C::sheet(a, b, kind == Barrier::one_sided));
  const Vec2 back = normalized(Vec2{b.y - a.y, a.x - b.x});
  return course.add(C::prism({a, b, b + back, a + back}));
}

struct Press {
  Vec2 barrier_from, barrier_to;
  Vec2 low, high;  // Of the moving box.
  Vec2 direction;
  Vec2 end;  // Where the character's feet must be left.
};

template <class C>
void expect_to_be_crushed(C course, const Press& press, Barrier barrier, double speed) {
  SCOPED_TRACE(testing::Message() << press.direction.y << ' ' << int(barrier) << ' ' << speed);
  if (press.direction.x != 0) course.add_floor();
  const BodyId still = add_barrier(course, barrier, press.barrier_from, press.barrier_to);
  const BodyId mover = course.add(press.low, press.high);
  const CharacterId hero = course.spawn({0, 0});
  for (int i = 1; speed * tick * i < 5; ++i) {
    if (barrier == Barrier::moved_in_place) course.move_body(still, {});
    course.move_body(mover, press.direction * (speed * tick * i));
    course.move(hero);
  }
  EXPECT_LT(distance(course.feet(hero), press.end), 0.01);
  EXPECT_TRUE(course.state(hero).crushed);
}

TEST(Crushing, APressNeverForcesACharacterThroughAStaticSurface) {
  for_each_shape([](const auto& kind) {
    const Press presses[] = {
        {{-9, 0}, {9, 0}, {-5, 2}, {5, 22}, {0, -1}, {0, 0}},                  // Onto a floor.
        {{9, 3}, {-9, 3}, {-5, -20}, {5, 0}, {0, 1}, {0, 3 - kind.height()}},  // Up to a ceiling.
        {{2, -9}, {2, 9}, {-21, -9}, {-1, 9}, {1, 0}, {1.7, 0}}};              // Against a wall.
    for (const Press& press : presses) {
      for (const Barrier barrier : barriers) {
        for (const double speed : {1.0, 7.0, 90.0})
          expect_to_be_crushed(kind.fresh(), press, barrier, speed);
      }
    }
  });
}

TEST(Crushing, ACrushedCharacterWalksAgainOnceThePressHasGone) {
  for_each_shape([](auto& course) {
    course.add_floor();
    const BodyId press = course.add({-5, 2}, {5, 9});
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 120; ++i) {
      const double gap = 0.2 + std::abs(i - 60) * 0.03;
      course.move_body(press, {0, gap - 2});
      const bool crushed = course.move(hero).crushed;
      if (std::abs(gap - course.height()) > 0.01) {
        EXPECT_EQ(crushed, gap < course.height()) << i;
      }
    }
    course.play(hero, 30, course.walking(2));
    EXPECT_NEAR(course.feet(hero).x, 1, 1e-6);
  });
}

TEST(Crushing, AWallScrapesARiderOffItsPlatform) {
  for_each_shape([]<class C>(const C& kind) {
    for (const Barrier barrier : barriers) {
      for (const double speed : {3.0, 200.0}) {
        C course = kind.fresh();
        course.add({-9, -3}, {9, -2});
        add_barrier(course, barrier, {2, -2}, {2, 9});
        const BodyId deck = course.add({-1, -0.2}, {1, 0});
        const CharacterId hero = course.spawn({0, 0});
        for (int i = 1; i <= 120; ++i) {
          course.move_body(deck, {speed * tick * i, 0});
          ASSERT_FALSE(course.move(hero).crushed);
        }
        EXPECT_NEAR(course.feet(hero).y, -2, 0.01);
        EXPECT_LT(course.feet(hero).x, 1.701);
        EXPECT_GT(course.feet(hero).x, 1.3);
      }
    }
  });
}

TEST(Crushing, APressThatOnlyClipsACharacterMovesItAside) {
  for_each_shape([](auto& course) {
    course.add_floor();
    const BodyId press = course.add({0.2, 2}, {5, 9});
    const CharacterId hero = course.spawn({0, 0});
    for (int i = 1; i <= 60; ++i) {
      course.move_body(press, {0, -i / 30.0});
      ASSERT_FALSE(course.move(hero).crushed) << i;
    }
    EXPECT_NEAR(course.feet(hero).x, -0.1, 0.01);
  });
}

TEST(Crushing, ATeleportLeavesRidersBehind) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    const CharacterId carrier = course.spawn({0, 0}, C::crate(1));
    const CharacterId rider = course.spawn({0, 1.01});
    ASSERT_EQ(course.play(rider, 10).ground.body, carrier);
    ASSERT_TRUE(course.world.teleport(carrier, C::at(9, 3)));
    course.play(rider, 60);
    EXPECT_LT(length(course.feet(rider)), 0.01);
  });
}

TEST(Crushing, ASqueezedCharacterSlipsOverNothingHigherThanAStep) {
  for_each_shape([]<class C>(const C& kind) {
    for (const int block : {0, 1, 2}) {
      C course = kind.fresh();
      course.add_floor();
      const bool is_low = block == 0;
      const double height = is_low ? 0.3 : std::max(0.56 * course.height(), 0.5);
      if (block == 2) {
        course.spawn({1 + height / 2, 0}, C::crate(height));
        course.add({1 + height, 0}, {3, 3});
      } else {
        course.add({1, 0}, {3, height});
      }
      const BodyId wall = course.add({-3, 0}, {-1, 3});
      const CharacterId hero = course.spawn({0, 0});
      bool crushed = false;
      for (int i = 1; i <= 110; ++i) {
        course.move_body(wall, {i * tick, 0});
        crushed |= course.move(hero).crushed;
      }
      EXPECT_EQ(crushed, !is_low) << height;
      EXPECT_EQ(course.feet(hero).y > 0.2, is_low) << height;
    }
  });
}

}  // namespace
}  // namespace surefoot::test
