// A stuck character sleeps, and must still get out as soon as it can. `predict` never sleeps.
#include "course.hpp"

namespace surefoot::test {
namespace {

TEST(Stuck, MovesAsPredictedAndGetsOutWhenAWayOpens) {
  for_each_shape([]<class C>(const C& kind) {
    for (const bool removes : {false, true}) {
      C course = kind.fresh();
      const double ceiling = kind.height() - 0.1;
      course.add({-20, -20}, {20, 0});
      course.add({-20, ceiling}, {0.9, 20});
      const BodyId door = course.add({0.9, ceiling}, {20, 20});
      const CharacterId hero = course.spawn({0.5, 0});
      for (int i = 0; i < 12; ++i) {
        typename C::Input input = C::walking(i - 5);
        input.jump = i % 4 == 3 ? 5 : 0;
        input.drop_through = i == 8;
        const auto expected = course.world.predict(hero, course.state(hero), input, tick).value();
        const auto move = course.move(hero, input);
        ASSERT_TRUE(move.stuck) << i;
        EXPECT_EQ(move.position, expected.position);
        EXPECT_EQ(move.grounded, expected.grounded);
        EXPECT_EQ(move.touch_count, expected.touch_count);
        EXPECT_EQ(move.memory.drop_left, expected.memory.drop_left);
      }
      // The door does not touch the character.
      ASSERT_TRUE(removes ? course.world.remove(door)
                          : course.world.teleport_body(door, {C::at(30, 0)}));
      EXPECT_FALSE(course.move(hero).stuck);
      EXPECT_GT(course.feet(hero).x, 0.9);
    }
  });
}

}  // namespace
}  // namespace surefoot::test
