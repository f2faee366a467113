// Characters that stand on, pass through and push each other.
#include "course.hpp"

namespace surefoot::test {
namespace {

TEST(Stacking, ACharacterThatPassesThroughOthersPushesNobody) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    typename C::Def def = course.person();
    def.mask = ~character_layer;
    const CharacterId ghost = course.spawn({0, 0}, def);
    const CharacterId enemy = course.spawn({1, 0});
    for (int i = 0; i < 120; ++i) {
      course.move(ghost, C::walking(2));
      course.move(enemy);
    }
    EXPECT_NEAR(course.feet(ghost).x, 4, 1e-9);
    EXPECT_EQ(course.feet(enemy).x, 1);
  });
}

TEST(Stacking, ABoxCarriesItsRiderThroughWalksAndJumpsOnALift) {
  for_each_shape([]<class C>(const C& kind) {
    for (const bool rider_first : {false, true}) {
      C course = kind.fresh();
      const BodyId lift = course.add({-9, -1}, {9, 0});
      const CharacterId carrier = course.spawn({0, 0}, C::crate(1));
      const CharacterId rider = course.spawn({0.1, 1.01});
      course.play(rider, 10);
      for (int i = 1; i <= 120; ++i) {
        course.move_body(lift, {i * 0.05, 2 * std::sin(i * 0.02)});
        if (rider_first) course.move(rider);
        course.move(carrier, {.velocity = C::at(2, 0), .jump = i == 30 ? 5.0 : 0});
        if (!rider_first) course.move(rider);
        ASSERT_EQ(course.state(rider).ground.body, carrier) << i;
        ASSERT_LT(distance(course.feet(rider) - course.feet(carrier), Vec2{0.1, 1}), 0.002) << i;
      }
      EXPECT_NEAR(course.feet(carrier).x, 10, 0.01);
    }
  });
}

TEST(Stacking, ACarrierJumpsNoHigherThanItsRiderCan) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add({-9, 1.5 + course.height()}, {9, 9});
    const CharacterId carrier = course.spawn({0, 0}, C::crate(1));
    const CharacterId rider = course.spawn({0, 1.01});
    course.play(rider, 10);
    double highest = 0;
    for (int i = 0; i < 60; ++i) {
      course.move(carrier, {.jump_height = i == 0 ? 2.0 : 0});
      course.move(rider);
      highest = std::max(highest, course.feet(carrier).y);
      ASSERT_NEAR(course.feet(rider).y - course.feet(carrier).y, 1, 0.002);
    }
    EXPECT_NEAR(highest, 0.5, 0.005);
  });
}

template <class C>
void expect_a_stack_to_ride(C course, double speed, int first) {
  SCOPED_TRACE(testing::Message() << "speed " << speed << ", first " << first);
  course.add({-1, -99}, {-0.31, 99});
  course.add({0.31, -99}, {1, 99});
  if constexpr (C::dimensions == 3) {
    course.add(Box3{{-1, -99, -1}, {1, 99, -0.31}});
    course.add(Box3{{-1, -99, 0.31}, {1, 99, 1}});
  }
  const BodyId lift = course.add({-0.31, -1}, {0.31, 0});
  const double height = course.height();
  CharacterId stack[3];
  for (int k = 0; k < 3; ++k) stack[k] = course.spawn({0, k * (height + 0.1)});
  for (int i = -40; i <= 90; ++i) {
    if (i > 0) course.move_body(lift, {0, speed * i * tick});
    for (int k = 0; k < 3; ++k) ASSERT_FALSE(course.move(stack[(first + 2 * k) % 3]).crushed);
    for (int k = 1; k < 3; ++k) {
      ASSERT_GT(course.feet(stack[k]).y - course.feet(stack[k - 1]).y, height - 0.02) << i;
    }
  }
  EXPECT_NEAR(course.feet(stack[2]).y, speed * 1.5 + 2 * height, 0.03);
}

TEST(Stacking, ThreeCharactersInAShaftNeverOverlap) {
  for_each_shape([](const auto& kind) {
    for (const double speed : {-6.0, 0.5, 9.0}) {
      for (const int first : {0, 1, 2}) expect_a_stack_to_ride(kind.fresh(), speed, first);
    }
  });
}

TEST(Stacking, APloughPushesARowAndCrushesItOnlyAtAWall) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add({6, 0}, {7, 9});
    const BodyId plough = course.add({-9, 0}, {-1, 9});
    const CharacterId row[] = {course.spawn({1, 0}), course.spawn({0, 0}), course.spawn({2, 0})};
    // Round characters would be squeezed out of the row at the end.
    for (int i = 1; i <= (course.is_box() ? 110 : 103); ++i) {
      const double room = 7 - i * 0.05;
      course.move_body(plough, {i * 0.05, 0});
      bool crushed = false;
      for (const CharacterId id : row) crushed |= course.move(id).crushed;
      if (std::abs(room - 1.8) > 0.01) {
        ASSERT_EQ(crushed, room < 1.8) << i;
      }
      ASSERT_GT(course.feet(row[0]).x - course.feet(row[1]).x, 0.59) << i;
      ASSERT_GT(course.feet(row[2]).x - course.feet(row[0]).x, 0.59) << i;
    }
  });
}

TEST(Stacking, AJumpUnderTheEdgeOfACeilingLeavesNoCarrierInItsRider) {
  for_each_shape([]<class C>(const C& kind) {
    for (const double edge : {0.4, 0.6, 0.8, 1.0}) {
      C course = kind.fresh();
      course.add_floor();
      course.add({edge, 2.8}, {9, 9});
      course.add({-9, 4.1}, {9, 9});
      const CharacterId carrier = course.spawn({0, 0}, C::crate(1));
      const CharacterId rider = course.spawn({0, 1.01}, C::crate(0.6));
      course.play(rider, 10);
      course.world.set_velocity(carrier, C::at(40, 120));
      course.move(carrier);
      EXPECT_GT(course.feet(carrier).y, 0.5) << edge;
      const Vec2 offset = course.feet(rider) - course.feet(carrier);
      EXPECT_TRUE(offset.y > 0.995 || std::abs(offset.x) > 0.795) << edge << ": " << offset.y;
    }
  });
}

TEST(Stacking, ALiftThatRaisesAStackIntoACeilingCrushesIt) {
  for_each_shape([]<class C>(C& course) {
    const double height = course.height();
    course.add({-9, height + 3}, {9, height + 4});
    course.add({-1, -9}, {-0.501, 9});
    course.add({0.501, -9}, {1, 9});
    const BodyId lift = course.add({-9, -1}, {9, 0});
    const CharacterId lowest = course.spawn({0, 0});
    const CharacterId middle = course.spawn({0, height + 0.01}, C::crate(1));
    const CharacterId top = course.spawn({0, height + 1.011}, C::crate(1));
    course.move(top);
    bool crushed = false;
    for (int i = 1; i <= 10 && !crushed; ++i) {
      course.move_body(lift, {0, i * 0.35});
      for (const CharacterId id : {top, middle, lowest}) crushed |= course.move(id).crushed;
      if (crushed) break;
      ASSERT_GT(course.feet(top).y - course.feet(middle).y, 0.995) << i;
    }
    EXPECT_TRUE(crushed);
  });
}

}  // namespace
}  // namespace surefoot::test
